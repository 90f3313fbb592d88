/* What the tests of the page share. */
#include "atlas_page.h"

#include "village.h"

void open_atlas(const char *source, const char *fragment)
{
    EXPECT_STATUS(run("mapc build %s --emit html --fail-on error || [ $? = 1 ]", source), 0);
    browser_resize(1100, 700);
    browser_reduce_motion(true);
    browser_open("out/atlas.html", fragment);
}

void open_village(const char *fragment)
{
    village_write();
    open_atlas("game", fragment);
}

const char *element_at(Spot spot)
{
    return browser_ask(format("document.elementFromPoint(%d, %d).id", spot.x, spot.y));
}
