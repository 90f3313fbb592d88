/* Makes no pictures until the renderer is in the tree. */
#include "gallery.h"

Gallery *gallery_new(const EmitInput *input G_GNUC_UNUSED, unsigned kinds G_GNUC_UNUSED)
{
    return NULL;
}
void gallery_free(Gallery *gallery G_GNUC_UNUSED)
{
}
GBytes *gallery_art(Gallery *gallery G_GNUC_UNUSED, uint32_t map G_GNUC_UNUSED,
                    Diags *diags G_GNUC_UNUSED)
{
    return NULL;
}
GBytes *gallery_annotated(Gallery *gallery G_GNUC_UNUSED, uint32_t map G_GNUC_UNUSED,
                          Diags *diags G_GNUC_UNUSED)
{
    return NULL;
}
GPtrArray *gallery_atlas(Gallery *gallery G_GNUC_UNUSED, Diags *diags G_GNUC_UNUSED)
{
    return NULL;
}
