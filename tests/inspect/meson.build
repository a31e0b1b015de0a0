draft_deps = [inspect_dep, support_dep]
draft_dep = declare_dependency(
  dependencies: draft_deps,
  link_with: static_library('ortho-draft', 'ortho-draft.c', dependencies: draft_deps),
)

foreach subject : ['area', 'check', 'commands', 'count', 'find', 'select', 'snap', 'store', 'units']
  unit_tests += {f'inspect/@subject@': [draft_dep]}
endforeach

benchmark(
  'inspect',
  executable('benchmark-inspect', 'benchmark-inspect.c', dependencies: draft_dep),
  timeout: 600,
)
