unit_tests += {'canvas/overlay': [render_dep]}
