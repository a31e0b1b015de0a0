app_sources += files(
  'ortho-check-panel.c',
  'ortho-count-panel.c',
  'ortho-find-panel.c',
  'ortho-highlight.c',
  'ortho-inspector.c',
  'ortho-keeping.c',
  'ortho-layer-panel.c',
  'ortho-list.c',
  'ortho-markup.c',
  'ortho-measuring.c',
  'ortho-memo-panels.c',
  'ortho-prompts.c',
  'ortho-selecting.c',
  'ortho-units-choice.c',
)

inspect_ui = meson.project_source_root() / 'ui' / 'inspect'
app_sources += gnome.compile_resources(
  'inspect-resources',
  inspect_ui / 'inspect.gresource.xml',
  source_dir: inspect_ui,
  c_name: 'ortho_inspect',
)
