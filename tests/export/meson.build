unit_tests += {'export/plot': [drafting_dep, export_dep], 'export/files': [drafting_dep, export_dep, support_dep]}
