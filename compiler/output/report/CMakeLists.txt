mapc_module(report mapc_text mapc_project mapc_diff)
mapc_embed(mapc_report report_messages_page BASE ${PROJECT_SOURCE_DIR} docs/messages.md)
