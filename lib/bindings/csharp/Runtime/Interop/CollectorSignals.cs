using System;
using System.Runtime.InteropServices;

namespace Lockstep
{
    // On Linux, Mono's and Unity's garbage collectors stop each thread with a signal. The network
    // thread blocks signals, so a collection would wait for ever once a transport had run there.
    internal static unsafe class CollectorSignals
    {
        private const int Unblock = 1, CpuLimit = 24, Power = 30, RealTimeMin = 34, SetWords = 16;
        private const ulong Signals =
            (1UL << (CpuLimit - 1)) | (1UL << (Power - 1)) | (ulong.MaxValue << (RealTimeMin - 1));

        [ThreadStatic]
        private static bool isDone;

        internal static void UnblockOnThisThread()
        {
            if (isDone)
                return;
            isDone = true;
            if (!RuntimeInformation.IsOSPlatform(OSPlatform.Linux))
                return;
            ulong* set = stackalloc ulong[SetWords];
            set[0] = Signals;
            _ = sigprocmask(Unblock, set, null);
        }

        [DllImport("libc")]
        private static extern int sigprocmask(int how, ulong* set, ulong* before);
    }
}
