# The validators, each where it is installed.
validators = {
  'desktop-file': ['desktop-file-validate', desktop_file],
  'metainfo': ['appstreamcli', 'validate', '--no-net', '--explain', metainfo_file],
  'schema': ['glib-compile-schemas', '--strict', '--dry-run', meson.project_source_root() / 'data'],
}

foreach name, command : validators
  validator = find_program(command[0], required: false)
  arguments = []
  foreach i : range(1, command.length())
    arguments += command[i]
  endforeach
  if validator.found()
    test(name, validator, args: arguments, suite: 'data')
  endif
endforeach

foreach subject : ['manual', 'completion', 'thumbnailer']
  test(subject, find_program('check'), args: [subject, orthoscope, cli, thumbnailer_file], env: test_env, suite: 'data')
endforeach
test('potfiles', find_program('../../po/update-potfiles'), args: '--check', suite: 'data')

unit_tests += {'data/locale': [support_dep, export_dep, inspect_dep]}
