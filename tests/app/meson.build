# A test of the window is unit_tests += {'FOLDER/NAME': [desktop_dep]}.
x11_dep = dependency('x11')
desktop_dep = declare_dependency(
  include_directories: '.',
  dependencies: [app_dep, x11_dep],
  link_with: static_library(
    'ortho-desktop',
    'ortho-desktop.c',
    c_args: ['-D_GNU_SOURCE', '-DSCHEMA_FOLDER="@0@"'.format(fs.parent(local_schema.full_path()))],
    dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), x11_dep],
  ),
)

unit_tests += {
  'app/access': [desktop_dep],
  'app/arrival': [desktop_dep],
  'app/revision': [desktop_dep],
  'app/stress': [desktop_dep],
  'app/window': [desktop_dep],
}
unit_tests += {'app/inspecting': [desktop_dep, support_dep]}
