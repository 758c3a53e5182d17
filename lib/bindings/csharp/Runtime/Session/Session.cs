using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// One peer's part in one match. One thread at a time may use it. A call that the library
    /// refuses throws <see cref="LockstepException"/> and changes nothing. Queries answer as of the
    /// last event that was polled.
    /// </summary>
    public sealed unsafe partial class Session : IDisposable
    {
        /// <summary>For a peer's number: none.</summary>
        public const uint NoPeer = LSTEP_PEER_NONE;

        private readonly NativeHandle handle;
        private readonly TransportBridge? bridge;
        private readonly EventBuffers buffers = new EventBuffers();
        private readonly Interner interner = new Interner();

        /// <summary>
        /// Opens a session, for one use of <see cref="Host"/>, <see cref="Join(string)"/>,
        /// <see cref="Resume"/> or <see cref="Play"/>.
        /// </summary>
        public Session(SessionConfig config)
        {
            if (config == null)
                throw new ArgumentNullException(nameof(config));
            Library.Require();
            lstep_limits limits = config.Limits?.Raw ?? default;
            lstep_identity identity;
            config.Identity?.Secret.Span.CopyTo(new Span<byte>(identity.secret, LSTEP_KEY_BYTES));
            uint port = Arguments.NotNegative(config.Port, nameof(config.Port));
            bridge = config.Transport == null ? null : new TransportBridge(config.Transport);
            fixed (byte* game = Utf8.EncodeOptional(config.Game, nameof(config.Game)),
                name = Utf8.EncodeOptional(config.Name, nameof(config.Name)),
                address = Utf8.EncodeOptional(config.BindAddress, nameof(config.BindAddress)),
                password = Utf8.EncodeOptional(config.Password, nameof(config.Password)),
                keyFile = Utf8.EncodeOptional(config.IdentityFile, nameof(config.IdentityFile)),
                rendezvous = Utf8.EncodeOptional(config.Rendezvous, nameof(config.Rendezvous)))
            {
                lstep_transport transport = bridge?.Attach() ?? default;
                handle = Open(bridge, new lstep_config
                {
                    size = (uint)sizeof(lstep_config),
                    flags = (uint)config.Flags,
                    game = game,
                    name = name,
                    bind_address = address,
                    password = password,
                    identity = config.Identity == null ? null : &identity,
                    identity_file = keyFile,
                    limits = config.Limits == null ? null : &limits,
                    port = port,
                    join_ms = config.JoinMs,
                    silence_ms = config.SilenceMs,
                    absence_ms = config.AbsenceMs,
                    snapshot_turns = config.SnapshotTurns,
                    simulated_delay_ms = config.SimulatedDelayMs,
                    simulated_jitter_ms = config.SimulatedJitterMs,
                    simulated_loss_percent = config.SimulatedLossPercent,
                    reservation_ms = config.ReservationMs,
                    rendezvous = rendezvous,
                    transport = bridge == null ? null : &transport,
                });
            }
            bridge?.CloseOnUnload(handle);
        }

        /// <summary>A sentence on the last call that failed, for the <c>Try</c> methods.</summary>
        public string LastError
        {
            get
            {
                using var session = handle.Enter();
                return Utf8.Decode(lstep_error(session));
            }
        }

        /// <summary>Binds the port and opens a lobby. The lobby's calls work at once.</summary>
        public void Host()
        {
            using var session = handle.Enter();
            Check(session, lstep_host(session));
        }

        /// <summary>
        /// Starts to join a match by its invite code, or through any of its peers at
        /// <c>host:port</c>. It blocks only to look names up. Then comes a <c>Joined</c> event, or
        /// <c>Refused</c> and <c>Ended</c>.
        /// </summary>
        public void Join(string addressOrInvite)
        {
            using var session = handle.Enter();
            fixed (byte* text = Utf8.Encode(addressOrInvite, nameof(addressOrInvite)))
                Check(session, lstep_join(session, text));
        }

        /// <summary>Starts to join a match over the game's own transport.</summary>
        public void Join(TransportAddress address)
        {
            using var session = handle.Enter();
            lstep_transport_address raw = address.Raw;
            Check(session, lstep_join_address(session, &raw));
        }

        /// <summary>
        /// Takes the next event, or gives false if none is due. It never blocks. Call it in every
        /// frame until it gives false. Each call ends the life of the event before it.
        /// </summary>
        public bool Poll(out SessionEvent next)
        {
            using var session = handle.Enter();
            bridge?.ThrowFailure(); // Before the poll, so that no event is lost.
            handle.EndLeases();
            lstep_event* polled = lstep_poll(session);
            if (polled == null)
                bridge?.NoteNoEvent();
            Lease lease = handle.Lease;
            buffers.Load(lease, polled);
            next = polled == null ? default : new SessionEvent(lease, buffers, polled);
            return polled != null;
        }

        /// <summary>
        /// Sleeps until <see cref="Poll"/> has something to do, or gives false when the time is up.
        /// It takes <c>Timeout.Infinite</c>.
        /// </summary>
        public bool Wait(int timeoutMs)
        {
            using var session = handle.Enter();
            return lstep_wait(session, timeoutMs == System.Threading.Timeout.Infinite
                ? Library.Forever
                : Arguments.NotNegative(timeoutMs, nameof(timeoutMs))) != 0;
        }

        /// <summary>
        /// Leaves cleanly. Commands that were sent still run. Keep polling until <c>Ended</c>.
        /// </summary>
        public void Leave()
        {
            using var session = handle.Enter();
            Check(session, lstep_leave(session));
        }

        /// <summary>Changes the simulated delay, jitter and loss, at any time.</summary>
        public void SimulateNetwork(uint delayMs, uint jitterMs, uint lossPercent)
        {
            using var session = handle.Enter();
            Check(session, lstep_simulate_network(session, delayMs, jitterMs, lossPercent));
        }

        /// <summary>
        /// Frees the session. Without <see cref="Leave"/> first, the others see a crash. If another
        /// thread is in a call, the session is freed when that call returns.
        /// </summary>
        public void Dispose()
        {
            TransportBridge.RefuseInCallback();
            handle.Dispose();
        }

        private static NativeHandle Open(TransportBridge? bridge, lstep_config config)
        {
            void Close(IntPtr closing)
            {
                lstep_close(closing);
                bridge?.Detach();
            }

            IntPtr session;
            var result = (Result)lstep_open(&config, &session);
            if (result == Result.Ok)
                return new NativeHandle(session, nameof(Session), Close);
            string cause = Utf8.Decode(lstep_error(session));
            Close(session);
            throw new LockstepException(result, cause);
        }

        private static void Check(IntPtr session, int result)
        {
            if (result != LSTEP_OK)
                throw new LockstepException((Result)result, Utf8.Decode(lstep_error(session)));
        }

        private static bool IsFound(IntPtr session, int result)
        {
            if (result != LSTEP_ERR_NOT_FOUND)
                Check(session, result);
            return result == LSTEP_OK;
        }

        private void Check(Result result)
        {
            if (result != Result.Ok)
                throw new LockstepException(result, LastError);
        }
    }
}
