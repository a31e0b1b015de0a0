unit_tests += {'canvas/overlay': [render_dep], 'canvas/window': [desktop_dep, support_dep]}
