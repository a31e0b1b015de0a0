support_deps = [load_dep, json_dep]
support_dep = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: support_deps,
  link_with: static_library('ortho-test', 'ortho-test.c', 'ortho-test-sample.c', dependencies: support_deps),
)

test_env.set('ORTHO_TEST_CLI', cli.full_path())
