using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Lockstep
{
    // Owns a session, a browser or a table. Its memory is freed once it is disposed or collected
    // and no call is still using it.
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly string owner;
        private readonly Action<IntPtr> release;
        private volatile bool isDisposed;
        private long generation;
        private int callers;
        private int readers;

        internal NativeHandle(IntPtr pointer, string owner, Action<IntPtr> release)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            this.owner = owner;
            this.release = release;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal bool IsDisposed => isDisposed;

        internal Lease Lease => new Lease(this, Volatile.Read(ref generation));

        // For a call that only one thread may make at a time.
        internal Use Enter()
        {
            TransportBridge.RefuseInCallback();
            Use use = Hold(ref callers, isReader: false, out int count);
            if (count == 1)
                return use;
            use.Dispose();
            throw new InvalidOperationException($"Two threads are using the {owner} at once.");
        }

        // For reading an event or a table, which many threads may do at once.
        internal Use Read(long leased)
        {
            Use use = Hold(ref readers, isReader: true, out _);
            if (leased == Volatile.Read(ref generation))
                return use;
            use.Dispose();
            throw Lease.Expired();
        }

        internal void Check(long leased)
        {
            if (isDisposed)
                throw new ObjectDisposedException(owner);
            if (leased != Volatile.Read(ref generation))
                throw Lease.Expired();
        }

        // A reader counts itself before it looks at the generation, so it either sees the new one
        // or is waited for.
        internal void EndLeases()
        {
            Interlocked.Increment(ref generation);
            while (Volatile.Read(ref readers) != 0)
                Thread.Yield();
        }

        protected override void Dispose(bool disposing)
        {
            isDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            release(handle);
            return true;
        }

        private Use Hold(ref int counter, bool isReader, out int count)
        {
            if (isDisposed)
                throw new ObjectDisposedException(owner);
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            count = Interlocked.Increment(ref counter);
            return new Use(this, isReader);
        }

        internal readonly ref struct Use
        {
            private readonly NativeHandle held;
            private readonly bool isReader;

            internal Use(NativeHandle held, bool isReader)
            {
                this.held = held;
                this.isReader = isReader;
            }

            public static implicit operator IntPtr(Use use) => use.held.handle;

            public void Dispose()
            {
                Interlocked.Decrement(ref isReader ? ref held.readers : ref held.callers);
                held.DangerousRelease();
            }
        }
    }
}
