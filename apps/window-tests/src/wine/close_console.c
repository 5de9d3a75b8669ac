/* Does to the owner of a window what Windows does when its console is closed, and wine does not:
 * calls its handlers on a new thread, and ends it when they return. Windows would wait 5 s at most.
 *
 *     close_console TITLE
 */

#include <windows.h>

int main(int argc, char **argv) {
    DWORD id = 0;
    if (argc != 2 || !GetWindowThreadProcessId(FindWindowA(NULL, argv[1]), &id)) return 1;
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, id);
    /* A system DLL has the same address in every process. */
    void *call_handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE thread =
        CreateRemoteThread(process, NULL, 0, call_handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread) return 1;
    WaitForSingleObject(thread, INFINITE);
    /* A thread that the end of its process took with it has that exit status. */
    DWORD has_returned = 0;
    GetExitCodeThread(thread, &has_returned);
    if (has_returned) TerminateProcess(process, STATUS_CONTROL_C_EXIT);
    return 0;
}
