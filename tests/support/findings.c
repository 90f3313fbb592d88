/* Turns a JSON report into short texts that tests can compare. */
#include "findings.h"

const json_t *check_json(const char *arguments)
{
    Run result = run("mapc check --format json --fail-on never %s", arguments);
    CU_ASSERT_FATAL(EXPECT_STATUS(result, 0));
    return parse_json(result.out);
}

const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "(none)";
}

int number_of(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

const char *list_findings(const json_t *report, const char *code)
{
    const char *list = "";
    const json_t *findings = json_object_get(report, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (code && !g_str_equal(code, text_of(finding, "code")))
            continue;
        list = format("%s%s%s %s", list, *list ? "; " : "", text_of(finding, "code"),
                      text_of(finding, "map"));
        if (!json_is_null(json_object_get(finding, "x")))
            list = format("%s:%d,%d", list, number_of(finding, "x"), number_of(finding, "y"));
    }
    return list;
}

const json_t *first_finding(const json_t *report, const char *code)
{
    const json_t *findings = json_object_get(report, "findings");
    size_t i = 0;
    while (i < json_array_size(findings) &&
           !g_str_equal(code, text_of(json_array_get(findings, i), "code")))
        i++;
    CU_ASSERT_FATAL(i < json_array_size(findings));
    return json_array_get(findings, i);
}

const char *list_cells(const json_t *cells)
{
    const char *list = "";
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        list = format("%s%s%d,%d", list, i ? " " : "",
                      (int)json_integer_value(json_array_get(cell, 0)),
                      (int)json_integer_value(json_array_get(cell, 1)));
    }
    return list;
}

const json_t *check_room(const char *drawing, const char *objects)
{
    stage_map("room", drawing, objects);
    return check_json("stage/room.tmx");
}

const char *first_verdict(const json_t *report)
{
    return text_of(json_array_get(json_object_get(report, "maps"), 0), "verdict");
}
