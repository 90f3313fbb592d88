/* os.h for Windows 10 and later. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    GRACE_MS = 3000,
    LOCK_RETRY_MS = 10,
    MOST_DENIALS = 50,
    LONGEST_PATH = 32768
};

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static UINT code_page_before;

/* The console outlives us. */
static void restore_code_page(void)
{
    SetConsoleOutputCP(code_page_before);
}

char **os_start(char **argv G_GNUC_UNUSED)
{
    /* The same bytes as on any other system: no CR before each LF. */
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    code_page_before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);

    /* main's own arguments have lost every letter that the system's code page lacks. */
    char **arguments = g_win32_get_command_line();
    for (char **argument = arguments; *argument; argument++)
        g_strdelimit(*argument, "\\", '/');
    return arguments;
}

static atomic_int caught;

static void die_of_interrupt(void)
{
    restore_code_page();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

/* Windows runs this on a thread of its own. */
static BOOL WINAPI begin_grace(DWORD event G_GNUC_UNUSED)
{
    caught = 1;
    Sleep(GRACE_MS);
    die_of_interrupt();
    return TRUE;
}

const atomic_int *os_defer_interrupts(void)
{
    SetConsoleCtrlHandler(begin_grace, TRUE);
    return &caught;
}

void os_resume_interrupts(void)
{
    if (caught)
        die_of_interrupt();
    SetConsoleCtrlHandler(begin_grace, FALSE);
}

bool os_is_terminal(FILE *stream)
{
    HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int os_terminal_rows(void)
{
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info))
        return 0;
    return info.srWindow.Bottom - info.srWindow.Top + 1;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD share, DWORD creation, DWORD flags)
{
    g_autofree gunichar2 *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    return CreateFileW(wide ? wide : L"", access, share, NULL, creation, flags, NULL);
}

/* Of a file or a folder, without getting in an editor's way. */
static HANDLE open_for_status(const char *path)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS);
}

/* Windows counts tenths of a microsecond from 1601. */
static gint64 microseconds(LARGE_INTEGER time)
{
    return time.QuadPart / 10 - G_GINT64_CONSTANT(11644473600) * G_USEC_PER_SEC;
}

OsFileStatus os_file_status(const char *path)
{
    HANDLE file = open_for_status(path);
    if (file == INVALID_HANDLE_VALUE)
        return (OsFileStatus){0};
    BY_HANDLE_FILE_INFORMATION info = {0};
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandle(file, &info);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    return (OsFileStatus){(gint64)((guint64)info.nFileIndexHigh << 32 | info.nFileIndexLow),
                          (gint64)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                          microseconds(times.LastWriteTime), microseconds(times.ChangeTime)};
}

char *os_real_path(const char *path)
{
    HANDLE file = open_for_status(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    g_autofree gunichar2 *wide = g_new(gunichar2, LONGEST_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    g_autofree char *real =
        length && length < LONGEST_PATH ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL) : NULL;
    if (!real)
        return NULL;
    /* It comes as \\?\C:\game or as \\?\UNC\server\share. */
    g_strdelimit(real, "\\", '/');
    return g_str_has_prefix(real, "//?/UNC/") ? g_strconcat("//", real + strlen("//?/UNC/"), NULL)
                                              : g_strdup(real + strlen("//?/"));
}

bool os_may_write_in(const char *folder)
{
    HANDLE handle =
        open_handle(folder, FILE_ADD_FILE, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    errno = EACCES;
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

/* "con.png" opens the console, whatever its folder. */
static bool names_a_device(const char *name)
{
    return g_regex_match_simple("^(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\\.|$)", name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool os_refuses_in_name(const char *name, size_t index)
{
    return strchr("<>:\"|?*", name[index]) || (index == 0 && names_a_device(name));
}

/* An OsLock is the handle itself. */
OsLock *os_lock(const char *path, bool wait)
{
    for (int denials = 0; denials < MOST_DENIALS; Sleep(LOCK_RETRY_MS)) {
        HANDLE file = open_handle(path, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
        if (file != INVALID_HANDLE_VALUE)
            return file;
        /* Access is also denied for the moment in which the last holder's file is deleted. */
        DWORD error = GetLastError();
        if (error == ERROR_ACCESS_DENIED)
            denials++;
        errno = error == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
        if (!wait || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED))
            break;
    }
    return NULL;
}

void os_unlock(OsLock *lock)
{
    CloseHandle(lock);
}
