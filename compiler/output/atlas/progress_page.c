/* Draws each sphere as a row of cards, one for each name that opened something. A line leads to
 * each card from the one above that gave its name. */
#include "progress_page.h"

#include "font.h"
#include "page.h"
#include "progress.h"
#include "story_text.h"
#include "text.h"

#define GIFT_INK PIXEL_RGB(0xFFD166)
#define GOAL_INK PIXEL_RGB(0x4ADE80)

enum {
    MOST_CARDS = 5, /* In a row. */
    MOST_LINES = 6, /* On a card, under its heading. */
    CARD_WIDTH = 380,
    CARD_GAP = 20,
    CARD_PADDING = 10,
    LABEL_WIDTH = 120,
    LINE_THICKNESS = 2,
    LANE = 8, /* Each line between two rows runs across in a lane of its own. */
    TALLEST_ROW = (MOST_LINES + 3) * PAGE_LINE + (MOST_CARDS + 4) * LANE,
    FINDINGS_ROOM = 3 * PAGE_MAX_LINES * PAGE_LINE
};

typedef struct CardLine {
    char *text;
    Pixel colour;
} CardLine;

typedef struct Card {
    uint32_t key;
    Box box;
    CardLine lines[MOST_LINES + 1];
    guint line_count, left_out;
} Card;

typedef struct CardRow {
    const Sphere *sphere;
    Card cards[MOST_CARDS];
    guint count;
} CardRow;

static void add_line(Card *card, const char *text, Pixel colour)
{
    if (card->line_count <= MOST_LINES)
        card->lines[card->line_count++] = (CardLine){g_strdup(text), colour};
    else
        card->left_out++;
}

static void add_triggers(Card *card, const MpPack *pack, const GArray *triggers, bool matter)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < triggers->len; i++) {
        SphereEntry entry = g_array_index(triggers, SphereEntry, i);
        if (entry.key != card->key || entry.matters != matter)
            continue;
        story_text_trigger(g_string_truncate(text, 0), pack, story_text_thing(pack, entry.index));
        add_line(card, text->str, matter ? GIFT_INK : PAGE_FAINT);
    }
}

static void fill_card(Card *card, const MpPack *pack, const Progress *progress, guint number)
{
    const Sphere *sphere = progress_sphere(progress, number);
    g_autofree char *heading = card->key != MP_NONE
                                   ? g_strconcat("with ", story_text_name(pack, card->key), NULL)
                                   : g_strdup(number == 0 ? "from the start" : "then");
    add_line(card, heading, PAGE_INK);
    if (number == progress->goal_sphere && card->key == progress->goal_key)
        add_line(card, "the goal", GOAL_INK);
    add_triggers(card, pack, sphere->triggers, true);
    for (guint i = 0; i < sphere->maps->len; i++) {
        SphereEntry entry = g_array_index(sphere->maps, SphereEntry, i);
        if (entry.key == card->key)
            add_line(card, mp_map(pack, entry.index).name, PAGE_INK);
    }
    add_triggers(card, pack, sphere->triggers, false);
    if (card->left_out > 0) {
        g_free(card->lines[MOST_LINES].text);
        card->lines[MOST_LINES] =
            (CardLine){g_strdup_printf("and %u more", card->left_out + 1), PAGE_FAINT};
    }
}

static void draw_text(Page *page, int x, int y, int width, const char *text, Pixel colour)
{
    g_autofree char *spelt = font_spell(text);
    font_shorten(spelt, width / PAGE_TEXT_SIZE);
    draw_list_text(page->drawing, x, y, PAGE_TEXT_SIZE, spelt, colour);
}

/* It frees the card's lines. */
static void draw_card(Page *page, Card *card)
{
    Box box = card->box;
    draw_list_fill(page->drawing, box, PAGE_PANEL);
    draw_list_fill(page->drawing, (Box){box.x, box.y, box.width, PAGE_LINE + CARD_PADDING / 2},
                   PAGE_RULE);
    for (guint i = 0; i < card->line_count; i++) {
        int y = box.y + (int)i * PAGE_LINE + (i == 0 ? CARD_PADDING / 2 + 1 : CARD_PADDING + 2);
        draw_text(page, box.x + CARD_PADDING, y, box.width - 2 * CARD_PADDING, card->lines[i].text,
                  card->lines[i].colour);
        g_free(card->lines[i].text);
    }
}

static bool changes(const MpPack *pack, const MpThing *thing, uint32_t name)
{
    for (uint32_t i = 0; i < thing->effects.count; i++) {
        const MpTerm *effect = story_text_term(pack, thing->effects, i);
        if (effect->name == name && effect->kind != MP_TERM_TAKES)
            return true;
    }
    return false;
}

static const Card *find_giver(const MpPack *pack, const CardRow *row, uint32_t name)
{
    for (guint i = 0; row->sphere && i < row->sphere->triggers->len; i++) {
        SphereEntry entry = g_array_index(row->sphere->triggers, SphereEntry, i);
        for (guint j = 0; j < row->count; j++)
            if (row->cards[j].key == entry.key &&
                changes(pack, story_text_thing(pack, entry.index), name))
                return &row->cards[j];
    }
    return NULL;
}

/* Down from the giver, across in a lane, and down to an arrowhead. */
static void draw_arrow(Page *page, Box from, Box to, guint lane)
{
    int end = to.x + to.width / 2;
    int start = from.x + from.width / 2 + (to.x - from.x) / (CARD_WIDTH + CARD_GAP) * 2 * LANE;
    int top = from.y + from.height, across = to.y - (int)(lane + 2) * LANE;
    draw_list_fill(page->drawing, (Box){start, top, LINE_THICKNESS, across - top}, GIFT_INK);
    draw_list_fill(
        page->drawing,
        (Box){MIN(start, end), across, ABS(end - start) + LINE_THICKNESS, LINE_THICKNESS},
        GIFT_INK);
    draw_list_fill(page->drawing, (Box){end, across, LINE_THICKNESS, to.y - across}, GIFT_INK);
    for (int i = 1; i < LANE; i++)
        draw_list_fill(page->drawing, (Box){end - i + 1, to.y - i, 2 * i, 1}, GIFT_INK);
}

static CardRow draw_row(Page *page, const MpPack *pack, const Progress *progress, guint number,
                        const CardRow *above)
{
    g_autoptr(GArray) keys = progress_sphere_keys(progress, number);
    CardRow row = {.sphere = progress_sphere(progress, number),
                   .count = MIN(keys->len, MOST_CARDS)};
    int top = page->y + (number == 0 ? 0 : (int)(row.count + 3) * LANE);
    g_autofree char *label = g_strdup_printf("sphere %u", number);
    draw_text(page, PAGE_MARGIN, top + CARD_PADDING / 2 + 1, LABEL_WIDTH, label, PAGE_FAINT);
    if (keys->len > row.count) {
        g_autofree char *more = g_strdup_printf("+%u names", keys->len - row.count);
        draw_text(page, PAGE_MARGIN, top + PAGE_LINE + CARD_PADDING, LABEL_WIDTH, more, PAGE_FAINT);
    }
    for (guint i = 0; i < row.count; i++) {
        Card *card = &row.cards[i];
        card->key = g_array_index(keys, uint32_t, i);
        fill_card(card, pack, progress, number);
        card->box = (Box){PAGE_MARGIN + LABEL_WIDTH + (int)i * (CARD_WIDTH + CARD_GAP), top,
                          CARD_WIDTH, (int)card->line_count * PAGE_LINE + CARD_PADDING + 4};
        const Card *giver = find_giver(pack, above, card->key);
        if (giver)
            draw_arrow(page, giver->box, card->box, i);
        draw_card(page, card);
        page->y = MAX(page->y, top + card->box.height);
    }
    return row;
}

static void add_faults(Page *page, const Progress *progress)
{
    page->y += PAGE_MARGIN;
    for (guint i = 0; i < progress->findings->len; i++) {
        const ProgressFinding *finding = &g_array_index(progress->findings, ProgressFinding, i);
        if (finding_severity(finding->code) == SEVERITY_ERROR)
            page_paragraph(page, 0, finding->message, page_severity_colour(SEVERITY_ERROR));
    }
}

GBytes *progress_page_png(const EmitInput *input)
{
    const Progress *progress = input->report->progress;
    if (!progress)
        return NULL;
    guint columns = 2;
    for (guint i = 0; i < progress->spheres->len; i++) {
        g_autoptr(GArray) keys = progress_sphere_keys(progress, i);
        columns = CLAMP(keys->len, columns, MOST_CARDS);
    }
    g_auto(Page) page =
        page_new(LABEL_WIDTH + (int)columns * (CARD_WIDTH + CARD_GAP) - CARD_GAP, INT_MAX);
    g_autofree char *title = g_strconcat(input->title, ": what unlocks what", NULL);
    page_heading(&page, title, progress_verdict_sentence(progress->verdict));

    CardRow above = {0};
    guint drawn = 0;
    while (drawn < progress->spheres->len && page.y + TALLEST_ROW + FINDINGS_ROOM < PAGE_MAX_SIDE)
        above = draw_row(&page, input->pack, progress, drawn++, &above);
    if (drawn < progress->spheres->len) {
        guint rest = progress->spheres->len - drawn;
        g_autofree char *text =
            g_strdup_printf("and %u more sphere%s: see mapc progress", rest, text_plural(rest));
        page.y += PAGE_MARGIN;
        page_paragraph(&page, 0, text, PAGE_FAINT);
    }
    add_faults(&page, progress);
    return page_png(&page, input->jobs);
}
