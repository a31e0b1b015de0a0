drafting_dep = declare_dependency(include_directories: '.', dependencies: [load_dep, compare_dep])
editing_dep = declare_dependency(sources: files('editing.c'), dependencies: drafting_dep)

unit_tests += {'compare/compare': [drafting_dep], 'compare/edits': [editing_dep]}

benchmark(
  'compare',
  executable('benchmark-compare', 'benchmark-compare.c', dependencies: editing_dep),
  timeout: 300,
)
