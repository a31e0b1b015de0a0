project(
  'orthoscope',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release'],
)

app_id = 'io.github.orthoscope.Orthoscope'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

m_dep = cc.find_library('m')
glib_dep = dependency('glib-2.0', version: '>= 2.74')
gio_dep = dependency('gio-2.0')
json_dep = dependency('json-glib-1.0', version: '>= 1.6')
cairo_dep = dependency('cairo', version: '>= 1.16')
pango_dep = dependency('pangocairo', version: '>= 1.50')
pixbuf_dep = dependency('gdk-pixbuf-2.0')
epoxy_dep = dependency('epoxy')
# Only its inline functions are used, so it is not linked.
cglm_dep = dependency('cglm').partial_dependency(compile_args: true, includes: true)
gtk_dep = dependency('gtk4', version: '>= 4.8')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2')

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('SCHEMADIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
configure_file(output: 'config.h', configuration: config)
config_dep = declare_dependency(include_directories: '.')

# One code path from Debian 12's libraries to the current ones.
add_project_arguments(
  '-DGETTEXT_PACKAGE="orthoscope"',
  '-DG_LOG_DOMAIN="orthoscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

add_project_arguments(
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

if get_option('b_sanitize') == 'thread'
  subdir('build-aux')
endif
subdir('src')
subdir('po')
subdir('data')
if get_option('tests')
  subdir('tests')
endif
