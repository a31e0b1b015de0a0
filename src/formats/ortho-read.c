#include "ortho-read.h"

G_DEFINE_QUARK (ortho - read - error - quark, ortho_read_error)
