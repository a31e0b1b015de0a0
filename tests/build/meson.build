sketch_dep = declare_dependency(
  dependencies: scene_dep,
  link_with: static_library('sketch', 'sketch.c', dependencies: scene_dep),
)

foreach subject : ['blocks', 'entities', 'files', 'hatches', 'proxy', 'splines']
  unit_tests += {'build' / subject: [sketch_dep]}
endforeach
