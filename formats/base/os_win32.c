/* os.h for Windows 10 and later. */
#include "os.h"

#ifdef _WIN32

#include <ctype.h>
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

/* The caller frees it. */
static wchar_t *to_wide(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

/* As UTF-8, with forward slashes. The caller frees it. */
static char *from_wide(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    for (char *at = text; (at = strchr(at, '\\'));)
        *at = '/';
    return text;
}

static UINT code_page_before;

/* The console outlives us. */
static void restore_code_page(void)
{
    SetConsoleOutputCP(code_page_before);
}

char **os_start(char **argv)
{
    /* The same bytes as on any other system: no CR before each LF. */
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    code_page_before = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);

    /* main's own arguments have lost every letter that the system's code page lacks. */
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    argv = calloc((size_t)count + 1, sizeof *argv);
    for (int i = 0; i < count; i++)
        argv[i] = from_wide(wide[i]);
    LocalFree(wide);
    return argv;
}

static atomic_int caught;

static void die_of_interrupt(void)
{
    restore_code_page();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

/* Windows runs this on a thread of its own. */
static BOOL WINAPI begin_grace(DWORD event)
{
    (void)event;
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

void *os_will_fill(void *memory, size_t size)
{
    (void)size; /* Large pages take a privilege here. */
    return memory;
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
    wchar_t *wide = to_wide(path);
    HANDLE handle = CreateFileW(wide, access, share, NULL, creation, flags, NULL);
    DWORD error = GetLastError();
    free(wide);
    SetLastError(error);
    return handle;
}

/* Of a file or a folder, without getting in an editor's way. */
static HANDLE open_for_status(const char *path)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS);
}

/* Windows counts tenths of a microsecond from 1601. */
static int64_t microseconds(LARGE_INTEGER time)
{
    return time.QuadPart / 10 - INT64_C(11644473600) * 1000000;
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
    return (OsFileStatus){(int64_t)((uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow),
                          (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                          microseconds(times.LastWriteTime), microseconds(times.ChangeTime)};
}

char *os_absolute_path(const char *path)
{
    wchar_t *wide = to_wide(*path ? path : "."), *full = _wfullpath(NULL, wide, 0);
    char *absolute = from_wide(full ? full : wide);
    free(full);
    free(wide);
    /* So that each folder has one spelling: "C:/" and "C:/game". */
    size_t length = strlen(absolute);
    if (length > strlen("C:/") && absolute[length - 1] == '/')
        absolute[length - 1] = '\0';
    if (length > 1 && absolute[1] == ':')
        absolute[0] = (char)toupper((unsigned char)absolute[0]);
    return absolute;
}

char *os_real_path(const char *path)
{
    HANDLE file = open_for_status(path);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    wchar_t wide[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length == 0 || length >= LONGEST_PATH) /* Some drivers of virtual disks cannot say. */
        return os_absolute_path(path);
    /* It comes as \\?\C:\game, or as \\?\UNC\server\share for \\server\share. */
    wchar_t *real = wide + wcslen(L"\\\\?\\");
    if (wcsncmp(real, L"UNC\\", wcslen(L"UNC\\")) == 0) {
        real += wcslen(L"UN");
        *real = L'\\';
    }
    return from_wide(real);
}

void os_touch(const char *path)
{
    HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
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
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, ". ");
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        bool numbered = strcmp(devices[i], "com") == 0 || strcmp(devices[i], "lpt") == 0;
        if (_strnicmp(name, devices[i], 3) == 0)
            return numbered ? length == 4 && isdigit((unsigned char)name[3]) : length == 3;
    }
    return false;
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

#endif
