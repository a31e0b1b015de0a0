unit_tests += {'view/camera': [view_dep], 'view/grid': [view_dep], 'view/labels': [view_dep]}

benchmark('labels', executable('benchmark-labels', 'benchmark-labels.c', dependencies: view_dep), suite: 'view')
