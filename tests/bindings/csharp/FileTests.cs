using System;
using System.IO;
using System.Linq;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class FileTests
    {
        public static void ARecordingPlaysBackAndSeeks() => InFolder(folder =>
        {
            string path = Path.Combine(folder, "match.lockstep");
            using (Session session = Started(new StartOptions { Seed = ulong.MaxValue }))
            {
                session.Record(path);
                for (byte i = 0; i < 3; i++)
                {
                    session.Submit(Side, Bytes(i));
                    session.ReportState(RunTurn(session).Turn.Number, "world", ulong.MaxValue - i);
                }
                session.StopRecording();
            }
            using Session replay = Offline();
            ReplayInfo info = replay.ReadReplayInfo(path);
            Equal(("tests 1", FileKind.Recording), (info.Game, info.Kind));
            Equal((3UL, 3UL, 1), (info.EndTurn, info.CommandCount, info.SideCount));
            replay.Play(path);
            StartInfo start = Await(replay, SessionEventType.Start).Start;
            Await(replay, SessionEventType.Turn);
            RecordedSection section = replay.RecordedSections.Single();
            Equal(("world", ulong.MaxValue), (section.Name, section.Hash));
            SessionEvent ended = Await(replay, SessionEventType.Ended);
            Equal(Result.Ok, ended.Notice.Result);
            replay.Seek(1);
            Throws<InvalidOperationException>(() => _ = ended.Notice);
            Equal(0UL, Await(replay, SessionEventType.Turn).Turn.Number);
            Equal((ulong.MaxValue, Side), (start.Seed, start.Sides.Single().Player));
            Equal(null, start.VoidFrom);
            Refused(Result.File, () => replay.ReadReplayInfo(path + ".missing"));
        });

        public static void AStreamedSnapshotIsSavedAndResumed() => InFolder(folder =>
        {
            string path = Path.Combine(folder, "save");
            using (Session session = Started(flags: SessionFlags.Snapshots))
            {
                RunTurn(session);
                using SnapshotStream stream = session.ReserveSnapshot(100);
                stream.Write(Bytes(0, 2, 3));
                session.Poll(out _);
                stream.Seek(-3, SeekOrigin.End);
                stream.WriteByte(1);
                stream.Commit(1);
                session.Save(path);
                session.SaveInBackground(path);
                Equal(Result.Ok, Await(session, SessionEventType.Saved).Notice.Result);
            }
            using Session resumed = Offline(SessionFlags.Snapshots);
            resumed.Resume(path);
            resumed.SetReady();
            resumed.Start();
            Await(resumed, SessionEventType.Start);
            resumed.Loaded();
            Snapshot snapshot = Await(resumed, SessionEventType.Snapshot).Snapshot;
            True(resumed.Match.IsResumed);
            resumed.Dispose();
            Same(Bytes(1, 2, 3), snapshot.Bytes.ToArray());
            Equal(1UL, snapshot.NextTurn);
        });

        public static void AStreamNeverWritesOutsideItsReservation()
        {
            using Session session = Started(flags: SessionFlags.Snapshots);
            RunTurn(session);
            using SnapshotStream replaced = session.ReserveSnapshot(4);
            Throws<NotSupportedException>(() => replaced.Write(new byte[5]));
            Throws<ArgumentOutOfRangeException>(() => replaced.Position = 1);
            using SnapshotStream committed = session.ReserveSnapshot(0);
            Throws<ObjectDisposedException>(() => replaced.WriteByte(1));
            replaced.Dispose();
            committed.Commit(1);
            Throws<ObjectDisposedException>(() => committed.Commit(1));
            using SnapshotStream discarded = session.ReserveSnapshot(4);
            discarded.Dispose();
            Throws<ObjectDisposedException>(() => discarded.WriteByte(1));
            using SnapshotStream orphaned = session.ReserveSnapshot(4);
            session.Dispose();
            Throws<ObjectDisposedException>(() => orphaned.WriteByte(1));
        }
    }
}
