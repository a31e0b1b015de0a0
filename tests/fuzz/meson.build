# A target is fuzz-NAME.c. build-aux/fuzz makes programs of them; other builds can only compile them.
fuzz_targets = {
  'dxf': [],
  'dwg': [dwg_writer_dep],
  'proxy': [],
  'mtext': [],
  'shx': [],
  'notes': [inspect_dep],
}

fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
foreach name, deps : fuzz_targets
  build_target(
    f'fuzz-@name@',
    [f'fuzz-@name@.c', 'ortho-fuzz.c'],
    target_type: fuzzing ? 'executable' : 'static_library',
    dependencies: [support_dep, render_dep, deps],
    link_args: fuzzing ? ['-fsanitize=fuzzer'] : [],
    build_by_default: false,
  )
endforeach
