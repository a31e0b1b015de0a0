#include "ortho-blanks.h"

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ORTHO_BLANKS (model)->count;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < ORTHO_BLANKS (model)->count ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_model (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (OrthoBlanks, ortho_blanks, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_model))

static void
ortho_blanks_class_init (OrthoBlanksClass *klass)
{
}

static void
ortho_blanks_init (OrthoBlanks *self)
{
}
