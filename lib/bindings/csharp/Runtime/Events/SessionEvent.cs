using System;
using Lockstep.Native;

namespace Lockstep
{
    /// <summary>
    /// Something that the library tells the game. Reading it after the next
    /// <see cref="Session.Poll"/>, or reading a detail that its <see cref="Type"/> does not have,
    /// throws <see cref="InvalidOperationException"/>.
    /// </summary>
    public readonly unsafe struct SessionEvent
    {
        private readonly Lease lease;
        private readonly EventBuffers buffers;
        private readonly lstep_event* raw;

        internal SessionEvent(Lease lease, EventBuffers buffers, lstep_event* raw)
        {
            this.lease = lease;
            this.buffers = buffers;
            this.raw = raw;
        }

        /// <summary>What has happened.</summary>
        public SessionEventType Type
        {
            get
            {
                using var use = lease.Read();
                return (SessionEventType)raw->type;
            }
        }

        /// <summary>
        /// Apply it to every ID that the game keeps outside its worlds. Every event has one, and
        /// most are empty.
        /// </summary>
        public Remap Remap
        {
            get
            {
                using var use = lease.Read();
                return new Remap(lease, raw->remap);
            }
        }

        /// <summary>The turn to run, with <c>Turn</c> and <c>Predict</c>.</summary>
        public Turn Turn
        {
            get
            {
                using var use = lease.Read();
                return new Turn(lease, buffers, Detail(raw->turn, nameof(Turn)));
            }
        }

        /// <summary>The worlds to copy, with <c>Copy</c>.</summary>
        public WorldCopy Copy
        {
            get
            {
                using var use = lease.Read();
                return new WorldCopy(*Detail(raw->copy, nameof(Copy)));
            }
        }

        /// <summary>What to make the world from, with <c>Start</c>.</summary>
        public StartInfo Start
        {
            get
            {
                using var use = lease.Read();
                return new StartInfo(Detail(raw->start, nameof(Start)));
            }
        }

        /// <summary>
        /// A result and a sentence, with <c>Refused</c>, <c>Log</c>, <c>Saved</c> and <c>Ended</c>.
        /// </summary>
        public Notice Notice
        {
            get
            {
                using var use = lease.Read();
                return new Notice(Detail(raw->notice, nameof(Notice)));
            }
        }

        /// <summary>Who holds the turn up, with <c>Waiting</c>.</summary>
        public WaitingInfo Waiting
        {
            get
            {
                using var use = lease.Read();
                lstep_waiting waiting = *Detail(raw->waiting, nameof(Waiting));
                return new WaitingInfo(lease, waiting, buffers.WaitingFor);
            }
        }

        /// <summary>The command that will never run, with <c>Dropped</c>.</summary>
        public Command Dropped
        {
            get
            {
                using var use = lease.Read();
                Detail(raw->dropped, nameof(Dropped));
                return buffers.Dropped;
            }
        }

        /// <summary>What another peer has sent, with <c>Message</c>.</summary>
        public PeerMessage Message
        {
            get
            {
                using var use = lease.Read();
                uint from = Detail(raw->message, nameof(Message))->from;
                return new PeerMessage(lease, from, buffers.MessageBytes);
            }
        }

        /// <summary>The messages that were lost, with <c>Missed</c>.</summary>
        public MissedMessages Missed
        {
            get
            {
                using var use = lease.Read();
                return new MissedMessages(*Detail(raw->missed, nameof(Missed)));
            }
        }

        /// <summary>The pause and the speed, with <c>Pause</c>.</summary>
        public PauseInfo Pause
        {
            get
            {
                using var use = lease.Read();
                return new PauseInfo(*Detail(raw->pause, nameof(Pause)));
            }
        }

        /// <summary>Who hosts and coordinates now, with <c>Coordinator</c>.</summary>
        public Roles Roles
        {
            get
            {
                using var use = lease.Read();
                return new Roles(*Detail(raw->roles, nameof(Roles)));
            }
        }

        /// <summary>
        /// The world to load, with <c>Snapshot</c>, or the turn to save, with
        /// <c>SnapshotWanted</c>.
        /// </summary>
        public Snapshot Snapshot
        {
            get
            {
                using var use = lease.Read();
                lstep_snapshot snapshot = *Detail(raw->snapshot, nameof(Snapshot));
                return new Snapshot(snapshot, Large(snapshot.bytes, snapshot.byte_count));
            }
        }

        /// <summary>How much of a snapshot has arrived, with <c>Progress</c>.</summary>
        public SnapshotProgress Progress
        {
            get
            {
                using var use = lease.Read();
                return new SnapshotProgress(*Detail(raw->progress, nameof(Progress)));
            }
        }

        /// <summary>Where the peers' states differ, with <c>Desync</c>.</summary>
        public Desync Desync
        {
            get
            {
                using var use = lease.Read();
                return new Desync(Detail(raw->desync, nameof(Desync)));
            }
        }

        /// <summary>
        /// The item, with <c>ContentWanted</c>, <c>ContentProgress</c> and <c>Content</c>.
        /// </summary>
        public ContentInfo Content
        {
            get
            {
                using var use = lease.Read();
                return new ContentInfo(*Detail(raw->content, nameof(Content)));
            }
        }

        /// <summary>
        /// A copy of the item's bytes, with <c>Content</c>. The game may keep it.
        /// </summary>
        public ReadOnlyMemory<byte> ContentBytes
        {
            get
            {
                using var use = lease.Read();
                lstep_content_info* item = Detail(raw->content, nameof(ContentBytes));
                return Large(item->bytes, item->content.byte_count);
            }
        }

        private byte[] Large(void* bytes, ulong count) => bytes == null
            ? Array.Empty<byte>()
            : buffers.LargeBytes ??= new ReadOnlySpan<byte>(bytes, checked((int)count)).ToArray();

        private T* Detail<T>(T* detail, string name)
            where T : unmanaged => detail != null
            ? detail
            : throw new InvalidOperationException($"An event of type {Type} has no {name}.");
    }
}
