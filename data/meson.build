datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

thumbnailer_file = configure_file(
  input: 'orthoscope.thumbnailer.in',
  output: 'orthoscope.thumbnailer',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: datadir / 'thumbnailers',
)

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data('examples/garden-house.dxf', install_dir: datadir / 'orthoscope/examples')
install_data('../COPYING', install_dir: datadir / 'licenses/orthoscope')
install_data('fonts/COPYING', rename: 'COPYING.fonts', install_dir: datadir / 'licenses/orthoscope')
install_man('orthoscope.1', 'orthoscope-cli.1')
foreach program : ['orthoscope', 'orthoscope-cli']
  install_data('completion.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
endforeach

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
)
