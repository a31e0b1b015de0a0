cli_sources = files(
  'ortho-cli-area.c',
  'ortho-cli-check.c',
  'ortho-cli-count.c',
  'ortho-cli-find.c',
  'ortho-cli-diff.c',
  'ortho-cli-export.c',
  'ortho-cli-info.c',
  'ortho-cli-main.c',
  'ortho-cli-output.c',
  'ortho-cli-plot.c',
  'ortho-cli-text.c',
  'ortho-cli.c',
)

cli = executable(
  'orthoscope-cli',
  cli_sources,
  dependencies: [config_dep, load_dep, inspect_dep, export_dep],
  install: true,
)
