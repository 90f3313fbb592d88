mapc_module(emit mapc_image mapc_raster mapc_world mapc_analysis PkgConfig::jansson)

file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
mapc_embed(mapc_emit html_page_files BASE page
    page.html page.css stage.css side.css touch.css ${scripts})
