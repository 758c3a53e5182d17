using System;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Hashes and snapshots.
    public sealed unsafe partial class Session
    {
        private readonly byte[] sectionName = new byte[Library.NameBytesMax + 1];
        private SnapshotStream? reserved;

        /// <summary>
        /// Reports the hash of one named section of the state after a turn. Every peer reports the
        /// same sections in the same order, and a difference gives a <c>Desync</c> event.
        /// </summary>
        public void ReportState(ulong turn, string section, ulong hash)
        {
            using var session = handle.Enter();
            fixed (byte* name = Utf8.Encode(section, nameof(section), sectionName))
                Check(session, lstep_report_state(session, turn, name, hash));
        }

        /// <summary>
        /// Gives the game's whole state as it is before <c>nextTurn</c>, which is the turn that was
        /// last wanted or the next to be polled. It must hold no provisional ID.
        /// </summary>
        public void GiveSnapshot(ulong nextTurn, ReadOnlySpan<byte> bytes)
        {
            using var session = handle.Enter();
            fixed (byte* first = &bytes.Start())
                Check(session, lstep_give_snapshot(session, nextTurn, first, (nuint)bytes.Length));
        }

        /// <summary>
        /// Gives a stream that writes a snapshot straight into the library's memory, which saves a
        /// copy. It may be written across polls. It closes any earlier such stream.
        /// </summary>
        public SnapshotStream ReserveSnapshot(int capacity)
        {
            using var session = handle.Enter();
            nuint size = Arguments.NotNegative(capacity, nameof(capacity));
            void* bytes;
            // A size of 0 would reserve nothing, and an empty snapshot could not be committed.
            Check(session, lstep_reserve_snapshot(session, size == 0 ? 1 : size, &bytes));
            return reserved = new SnapshotStream(this, (byte*)bytes, capacity);
        }

        internal bool Holds(SnapshotStream stream) => reserved == stream && !handle.IsDisposed;

        internal NativeHandle.Use Enter(SnapshotStream stream)
        {
            NativeHandle.Use session = handle.Enter();
            if (reserved == stream)
                return session;
            session.Dispose();
            throw new ObjectDisposedException(nameof(SnapshotStream));
        }

        internal void Commit(SnapshotStream stream, ulong nextTurn, int size)
        {
            using var session = Enter(stream);
            Check(session, lstep_commit_snapshot(session, nextTurn, (nuint)size));
            reserved = null;
        }

        internal void Discard(SnapshotStream stream)
        {
            using var session = Enter(stream);
            void* bytes;
            Check(session, lstep_reserve_snapshot(session, 0, &bytes));
            reserved = null;
        }
    }
}
