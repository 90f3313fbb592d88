/* GLib cannot be built without gettext, which Windows lacks. mapc speaks only English, so these
 * stand in for it and translate nothing. */
#ifndef MAPC_LIBINTL_H
#define MAPC_LIBINTL_H

#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define ngettext(one, many, count) ((char *)((count) == 1 ? (one) : (many)))
#define dngettext(domain, one, many, count) ngettext(one, many, count)
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) ((void)0)
#define bind_textdomain_codeset(domain, codeset) ((char *)(codeset))
#define LC_MESSAGES LC_ALL

#endif
