using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Replays and saves.
    public sealed unsafe partial class Session
    {
        private static readonly Step<RecordedSection> SectionStep = NextSection;

        /// <summary>In a replay: the hashes that were recorded for the last turn polled.</summary>
        public Sequence<RecordedSection> RecordedSections =>
            new Sequence<RecordedSection>(this, SectionStep);

        /// <summary>
        /// Writes the match to a file as it is played. A later failure, such as a full disk, comes
        /// as a <c>Log</c> event.
        /// </summary>
        public void Record(string path)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_record(session, text));
        }

        /// <summary>Ends the recording.</summary>
        public void StopRecording()
        {
            using var session = handle.Enter();
            Check(session, lstep_record(session, null));
        }

        /// <summary>
        /// Saves the match up to the last turn polled. A failure harms no earlier save.
        /// </summary>
        public void Save(string path)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_save(session, text));
        }

        /// <summary>
        /// As <see cref="Save"/>, but it returns at once, and a <c>Saved</c> event tells how it
        /// went.
        /// </summary>
        public void SaveInBackground(string path)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_save_in_background(session, text));
        }

        /// <summary>
        /// As <see cref="Host"/>, but the match goes on from a save. Joiners need no copy of it.
        /// </summary>
        public void Resume(string path)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_resume(session, text));
        }

        /// <summary>
        /// Plays a file back as events, and compares the game's hashes with the recorded ones.
        /// </summary>
        public void Play(string path)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_play(session, text));
        }

        /// <summary>
        /// In a replay: starts again from the last snapshot at or before a turn, and hurries to
        /// that turn. Like a poll, it ends the life of the last event.
        /// </summary>
        public void Seek(ulong turn)
        {
            using var session = handle.Enter();
            Check(session, lstep_seek(session, turn));
            handle.EndLeases();
        }

        /// <summary>Describes a replay or a save without playing it.</summary>
        public ReplayInfo ReadReplayInfo(string path)
        {
            using var session = handle.Enter();
            var raw = new lstep_file_info { size = (uint)sizeof(lstep_file_info) };
            fixed (byte* text = Utf8.Encode(path, nameof(path)))
                Check(session, lstep_replay_info(session, text, &raw));
            return new ReplayInfo(raw);
        }

        private static bool NextSection(Session owner, ref ulong index, out RecordedSection section)
        {
            using var session = owner.handle.Enter();
            ulong hash;
            byte* name = lstep_recorded_section(session, (uint)index++, &hash);
            section = name == null ? default : new RecordedSection(owner.interner.Text(name), hash);
            return name != null;
        }
    }
}
