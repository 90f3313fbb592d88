mapc_module(html mapc_atlas mapc_report)

file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
mapc_embed(mapc_html html_page_files BASE page
    page.html page.css stage.css side.css touch.css ${scripts})
