picture_test = executable('test-render-picture', 'test-picture.c', dependencies: [support_dep, render_dep])
foreach api : ['gl', 'gles']
  test(f'picture-@api@', picture_test, args: api, suite: 'render', env: test_env, protocol: 'tap', timeout: 300)
endforeach

benchmark(
  'picture',
  executable('benchmark-picture', 'benchmark-picture.c', dependencies: [support_dep, render_dep]),
  suite: 'render',
  timeout: 300,
)
