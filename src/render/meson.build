render_sources = files('ortho-render.c')
subdir('raster')
subdir('cairo')
subdir('gl')
subdir('overlay')

render_deps = [scene_dep, view_dep, cairo_dep, epoxy_dep, cglm_dep]
render_inc = include_directories('.', 'raster', 'cairo', 'gl', 'overlay')
render_dep = declare_dependency(
  include_directories: render_inc,
  dependencies: render_deps,
  link_with: static_library('ortho-render', render_sources, include_directories: render_inc, dependencies: render_deps),
)
