scene_sources = files('ortho-finder.c', 'ortho-primitive.c', 'ortho-scene.c')
subdir('build')
subdir('annotate')
subdir('walk')

scene_deps = [text_dep, pixbuf_dep]
scene_inc = include_directories('.', 'build', 'annotate', 'walk')
scene_dep = declare_dependency(
  include_directories: scene_inc,
  dependencies: scene_deps,
  link_with: static_library('ortho-scene', scene_sources, include_directories: scene_inc, dependencies: scene_deps),
)
