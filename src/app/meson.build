app_sources = files(
  'ortho-application.c',
  'ortho-blanks.c',
  'ortho-choose.c',
  'ortho-page-actions.c',
  'ortho-page-messages.c',
  'ortho-page-reading.c',
  'ortho-page.c',
  'ortho-places.c',
  'ortho-preferences.c',
  'ortho-reading.c',
  'ortho-recent.c',
  'ortho-remarks.c',
  'ortho-shortcuts.c',
  'ortho-sidebar.c',
  'ortho-status-bar.c',
  'ortho-window.c',
  'ortho-work.c',
)

app_sources += gnome.compile_resources(
  'ortho-resources',
  meson.project_source_root() / 'ui/orthoscope.gresource.xml',
  source_dir: ['../../ui', '../../data'],
  c_name: 'ortho',
)

# Each folder adds its sources and its compiled resources.
app_inc = [include_directories('.', 'canvas', 'inspect', 'revision')]
subdir('canvas')
subdir('inspect')
subdir('revision')

# Beside the program, where it looks first, so that it runs without being installed.
local_schema = custom_target(
  'local-schema',
  input: meson.project_source_root() / 'data' / app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data',
  ],
  build_by_default: true,
)

app_deps = [config_dep, adwaita_dep, load_dep, render_dep, inspect_dep, compare_dep, export_dep]

# Linked whole, since nothing calls the resources. The window's tests link it too.
app_dep = declare_dependency(
  include_directories: app_inc,
  dependencies: app_deps,
  link_whole: static_library('ortho-app', app_sources, include_directories: app_inc, dependencies: app_deps),
)

orthoscope = executable('orthoscope', 'main.c', dependencies: app_dep, link_depends: local_schema, install: true)
