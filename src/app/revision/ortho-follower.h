/* ortho-follower.h: reads a page's file again whenever another program has saved it. */
#pragma once

#include "ortho-page.h"

#define ORTHO_TYPE_FOLLOWER (ortho_follower_get_type ())
G_DECLARE_FINAL_TYPE (OrthoFollower, ortho_follower, ORTHO, FOLLOWER, GObject)

/* Dispose of it before @page goes. */
OrthoFollower *ortho_follower_new (OrthoPage *page);

/* What the page showed before the latest save, or NULL. */
OrthoScene *ortho_follower_get_previous (OrthoFollower *self);
