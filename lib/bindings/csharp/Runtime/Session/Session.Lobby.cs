using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Most of these are requests. One takes effect with a later event, and one that loses a race
    // with another peer gives a Refused event.
    public sealed unsafe partial class Session
    {
        /// <summary>
        /// Host: declares the map's sides. Mid-match it adds sides, or changes those that no peer
        /// holds.
        /// </summary>
        public void SetSides(ReadOnlySpan<MapSide> sides)
        {
            using var session = handle.Enter();
            fixed (MapSide* first = &sides.Start())
                Check(session, lstep_set_sides(session, (lstep_side*)first, (nuint)sides.Length));
        }

        /// <summary>
        /// Takes an open side, or <see cref="Players.Any"/>. Mid-match the side changes hands in a
        /// turn.
        /// </summary>
        public void Claim(int player)
        {
            using var session = handle.Enter();
            Check(session, lstep_claim(session, player));
        }

        /// <summary>
        /// Gives a side up. The host may also free another peer's, or end a reservation.
        /// </summary>
        public void Release(int player)
        {
            using var session = handle.Enter();
            Check(session, lstep_release(session, player));
        }

        /// <summary>
        /// Host, in the lobby: sets the game's own bytes, such as the map's name, which everyone
        /// gets at the start.
        /// </summary>
        public void SetSettings(ReadOnlySpan<byte> bytes)
        {
            using var session = handle.Enter();
            fixed (byte* first = &bytes.Start())
                Check(session, lstep_set_settings(session, first, (nuint)bytes.Length));
        }

        /// <summary>
        /// In the lobby: sets the game's own bytes about this peer, such as its colour.
        /// </summary>
        public void SetPeerData(ReadOnlySpan<byte> bytes)
        {
            using var session = handle.Enter();
            fixed (byte* first = &bytes.Start())
                Check(session, lstep_set_peer_data(session, first, (nuint)bytes.Length));
        }

        /// <summary>Says whether this peer is ready to start. Mid-match it does nothing.</summary>
        public void SetReady(bool isReady = true)
        {
            using var session = handle.Enter();
            Check(session, lstep_ready(session, isReady ? 1 : 0));
        }

        /// <summary>
        /// Host, in the lobby: makes every other peer unready, as after a change of map.
        /// </summary>
        public void ClearReady()
        {
            using var session = handle.Enter();
            Check(session, lstep_clear_ready(session));
        }

        /// <summary>Host: says whether players who have never been in the match may join.</summary>
        public void SetJoinable(bool isJoinable)
        {
            using var session = handle.Enter();
            Check(session, lstep_set_joinable(session, isJoinable ? 1 : 0));
        }

        /// <summary>
        /// Host: starts the match once all are ready. Peers with no side get a free one.
        /// </summary>
        public void Start(StartOptions? options = null)
        {
            using var session = handle.Enter();
            lstep_start_options raw = options?.Raw ?? default;
            Check(session, lstep_start(session, options == null ? null : &raw));
        }

        /// <summary>
        /// Answers a <c>Start</c> event. The first turn waits until every player has called this.
        /// </summary>
        public void Loaded()
        {
            using var session = handle.Enter();
            Check(session, lstep_loaded(session));
        }

        /// <summary>Host: puts a peer out, and keeps its identity out.</summary>
        public void Kick(uint peer)
        {
            using var session = handle.Enter();
            Check(session, lstep_kick(session, peer));
        }

        /// <summary>Host: ends the match, so that everyone returns to the lobby.</summary>
        public void Finish()
        {
            using var session = handle.Enter();
            Check(session, lstep_finish(session));
        }

        /// <summary>
        /// Host: makes a peer the coordinator, as soon as every player can reach it.
        /// </summary>
        public void Appoint(uint peer)
        {
            using var session = handle.Enter();
            Check(session, lstep_appoint(session, peer));
        }

        /// <summary>Host: makes another peer the host.</summary>
        public void TransferHost(uint peer)
        {
            using var session = handle.Enter();
            Check(session, lstep_transfer_host(session, peer));
        }

        /// <summary>
        /// After <c>CutOff</c>: goes on without the others, who can never merge with this match
        /// again.
        /// </summary>
        public void Continue()
        {
            using var session = handle.Enter();
            Check(session, lstep_continue(session));
        }

        /// <summary>Host: gives the match a new invite code. The old one stops working.</summary>
        public void RenewInvite()
        {
            using var session = handle.Enter();
            Check(session, lstep_renew_invite(session));
        }

        /// <summary>Sends a message beside the turns, such as chat, to all other peers.</summary>
        public void Send(ReadOnlySpan<byte> bytes) => Check(TrySend(bytes));

        /// <summary>Sends a message to the peers named, and to nobody if there are none.</summary>
        public void Send(ReadOnlySpan<byte> bytes, ReadOnlySpan<uint> to) =>
            Check(TrySend(bytes, to));

        /// <summary>
        /// Sends a message to all other peers. It gives the result, such as
        /// <see cref="Result.Full"/>, and does not throw it.
        /// </summary>
        public Result TrySend(ReadOnlySpan<byte> bytes)
        {
            using var session = handle.Enter();
            fixed (byte* first = &bytes.Start())
                return (Result)lstep_send(session, null, 0, first, (nuint)bytes.Length);
        }

        /// <summary>
        /// Sends a message to the peers named, and to nobody if there are none. It gives the
        /// result, and does not throw it.
        /// </summary>
        public Result TrySend(ReadOnlySpan<byte> bytes, ReadOnlySpan<uint> to)
        {
            using var session = handle.Enter();
            // C takes an empty list for everyone, which would show a lone player's team chat.
            if (to.IsEmpty)
                return Result.Ok;
            nuint size = (nuint)bytes.Length;
            fixed (byte* first = &bytes.Start())
            fixed (uint* peers = &to.Start())
                return (Result)lstep_send(session, peers, (nuint)to.Length, first, size);
        }
    }
}
