unit_tests += {
  'export/commands': [support_dep, cairo_dep],
  'export/files': [drafting_dep, export_dep, support_dep],
  'export/plot': [drafting_dep, export_dep],
}
