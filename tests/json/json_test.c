/* JSON with line numbers. */
#include "harness.h"
#include "json_doc.h"

static JsonDoc *read_json(const char *text, const JsonOptions *options, Diags *diags)
{
    write_file("a.json", text);
    return keep(json_doc_read("a.json", (Loc){0}, options, diags), (GDestroyNotify)json_doc_free);
}

static void objects_and_members_know_their_lines(void)
{
    g_auto(Diags) diags = {0};
    JsonDoc *doc = read_json("\xEF\xBB\xBF{\"odd\": \"{:\\\"\",\r\n"
                             " \"list\": [{\"x\": 1},\r\n"
                             "          {\"x\": 2,\r\n"
                             "           \"y\": 3}],\r\n"
                             " \"last\": null}",
                             NULL, &diags);
    json_t *second = json_array_get(json_object_get(doc->root, "list"), 1);
    EXPECT_INT(json_doc_loc(doc, second).line, 3);
    EXPECT_INT(json_doc_member_loc(doc, second, "y").line, 4);
    EXPECT_INT(json_doc_member_loc(doc, second, "absent").line, 3);
    EXPECT_INT(json_doc_member_loc(doc, doc->root, "last").line, 5);
}

static void bulk_numbers_stay_text_and_later_lines_stay_right(void)
{
    g_auto(Diags) diags = {0};
    JsonDoc *doc = read_json("{\"inner\": {\"dat\": [9]},\n\"data\": [1,\n2],\n\"next\": {}}",
                             &(JsonOptions){.bulk_key = "data"}, &diags);
    int line = 0;
    EXPECT_TEXT(keep(json_doc_take_bulk(doc, doc->root, &line), g_free), "1,\n2");
    EXPECT_INT(line, 2);
    EXPECT_TEXT(json_compact(doc->root), "{\"inner\":{\"dat\":[9]},\"data\":[],\"next\":{}}");
    EXPECT_INT(json_doc_loc(doc, json_object_get(doc->root, "next")).line, 4);
}

static void broken_text_is_reported_at_its_line(void)
{
    g_auto(Diags) diags = {0};
    CU_ASSERT_PTR_NULL(read_json("{\"a\": 1,\n\"a\": 2}", NULL, &diags));
    EXPECT_HAS(format_diags(&diags), "a.json:2: error: broken JSON: duplicate object key");
}

TEST_MAIN(TEST(objects_and_members_know_their_lines),
          TEST(bulk_numbers_stay_text_and_later_lines_stay_right),
          TEST(broken_text_is_reported_at_its_line))
