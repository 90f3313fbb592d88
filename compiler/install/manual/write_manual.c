/* Writes the man page and the three completion scripts into the current folder. */
#include "file.h"
#include "manual.h"

int main(void)
{
    static const struct {
        const char *name;
        void (*write)(GString *out);
    } files[] = {{"mapc.1", write_man_page},
                 {"mapc.bash", write_bash_completion},
                 {"mapc.fish", write_fish_completion},
                 {"mapc.zsh", write_zsh_completion}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        files[i].write(text);
        if (!file_write(files[i].name, text->str, text->len)) {
            perror(files[i].name);
            return 1;
        }
    }
    return 0;
}
