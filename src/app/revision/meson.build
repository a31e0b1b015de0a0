app_sources += files(
  'ortho-align-tool.c',
  'ortho-box-tool.c',
  'ortho-changes-panel.c',
  'ortho-comparer.c',
  'ortho-follower.c',
  'ortho-output.c',
  'ortho-plot-dialog.c',
  'ortho-plot-work.c',
  'ortho-revision-tools.c',
)

app_sources += gnome.compile_resources(
  'ortho-revision-resources',
  meson.project_source_root() / 'ui/revision/revision.gresource.xml',
  source_dir: '../../../ui/revision',
  c_name: 'ortho_revision',
)
