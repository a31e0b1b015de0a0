test_env = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'LC_ALL': 'C.UTF-8',
  },
)

# Each folder adds its GLib test programs: test-NAME.c is unit_tests += {'FOLDER/NAME': [deps]}.
unit_tests = {}
subdir('support')
subdir('geometry')
subdir('dxf')
subdir('dwg')
subdir('text')
subdir('build')
subdir('walk')
subdir('view')
subdir('inspect')
subdir('compare')
subdir('render')
subdir('export')
subdir('cli')
subdir('fuzz')
subdir('app')
subdir('canvas')
subdir('data')

# The same random cases in every run. A later --seed in --test-args takes its place.
seed = '--seed=R02S00000001000000020000000300000004'

foreach name, deps : unit_tests
  folder = name.split('/')[0]
  subject = name.split('/')[1]
  program = executable(f'test-@folder@-@subject@', f'@folder@/test-@subject@.c', dependencies: deps)
  test(subject, program, args: seed, suite: folder, env: test_env, protocol: 'tap', timeout: 300)
endforeach
