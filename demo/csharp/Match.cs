#nullable enable
using System;
using System.Linq;
using Lockstep;

namespace Bombs
{
    // The network code. It knows nothing of the screen, so the Unity sample uses it too.
    internal sealed class Match : IDisposable
    {
        private const uint TurnUs = 33_333;

        private readonly World[] worlds = { new World(), new World() };
        private ulong bomb;

        // It hosts if `join` is null.
        public Match(SessionConfig config, string? join)
        {
            config.Game = "bombs 1";
            config.Flags |= SessionFlags.Snapshots;
            Session = new Session(config);
            try
            {
                if (join == null)
                    Host();
                else
                    Session.Join(join);
                Session.Predict();
            }
            catch (LockstepException)
            {
                Session.Dispose();
                throw;
            }
        }

        // It gives a verified turn's number, and the hash of the world after it.
        public event Action<ulong, ulong>? Verified;

        public Session Session { get; }

        public World Shown => worlds[Session.ShownWorld];

        public int Side { get; private set; }

        // The ID is provisional at first, and is swapped when the bomb's turn is verified.
        public ulong Bomb => bomb;

        // What other players join by.
        public string Invitation { get; private set; } = "";

        public string Status { get; private set; } = "Joining...";

        public bool HasEnded { get; private set; }

        // Why the session ends, unless the player chose to leave.
        public string? Failure { get; private set; }

        public void Update(Steering steering, bool isFiring)
        {
            Side = OwnSide();
            if (Side != Players.None)
            {
                Session.SetInput(Side, stackalloc byte[] { (byte)steering });
                if (isFiring)
                    Fire();
            }
            while (Session.Poll(out SessionEvent e))
            {
                try
                {
                    Handle(e);
                }
                catch (LockstepException refusal)
                {
                    Status = refusal.Message;
                }
            }
        }

        public void ContinueIfCutOff()
        {
            if (!HasEnded && Session.Match.IsCutOff)
                Session.Continue();
        }

        public void Dispose() => Session.Dispose();

        // It starts at once, and the others join the running match.
        private void Host()
        {
            Session.Host();
            Session.SetSides(Enumerable.Range(World.FirstSide, World.SideCount)
                .Select(player => new MapSide(player)).ToArray());
            Session.SetReady();
            Session.Start(new StartOptions { Mode = TurnMode.Clock, TurnUs = TurnUs });
        }

        private int OwnSide()
        {
            foreach (SideInfo side in Session.Sides)
            {
                if (side.IsCommandable && !HasEnded)
                    return side.Player;
            }
            return Players.None;
        }

        // A bomb can be set off before any other peer has heard of it.
        private void Fire()
        {
            bool isPlanting = bomb == Ids.None;
            Order order = isPlanting ? Order.Plant : Order.Detonate;
            ReadOnlySpan<byte> payload = stackalloc byte[] { (byte)order };
            Receipt receipt = isPlanting
                ? Session.Submit(Side, payload, createCount: 1)
                : Session.Submit(Side, payload, refs: stackalloc ulong[] { bomb });
            bomb = receipt.FirstId;
        }

        private void Handle(SessionEvent e)
        {
            e.Remap.Apply(ref bomb);
            World verified = worlds[Worlds.Verified];
            switch (e.Type)
            {
                case SessionEventType.Joined:
                    Status = "";
                    ShowInvitation();
                    Session.Claim(Players.Any);
                    break;
                case SessionEventType.Invite:
                    ShowInvitation();
                    break;
                case SessionEventType.Start:
                    verified.Reset(e.Start.Seed);
                    Session.Loaded();
                    break;
                case SessionEventType.Turn:
                    verified.Run(e.Turn);
                    ulong hash = Library.Hash(verified.Save());
                    Session.ReportState(e.Turn.Number, "world", hash);
                    Verified?.Invoke(e.Turn.Number, hash);
                    break;
                case SessionEventType.Predict:
                    worlds[Worlds.Predicted].Run(e.Turn);
                    break;
                case SessionEventType.Copy:
                    worlds[e.Copy.To].CopyFrom(worlds[e.Copy.From]);
                    break;
                case SessionEventType.SnapshotWanted:
                    Session.GiveSnapshot(e.Snapshot.NextTurn, verified.Save());
                    break;
                case SessionEventType.Snapshot:
                    if (verified.TryLoad(e.Snapshot.Bytes.Span))
                        break;
                    Failure = "Another peer sent a damaged world.";
                    Session.Leave();
                    break;
                case SessionEventType.CutOff:
                    Status = "The others cannot be reached. Press C to continue without them.";
                    break;
                case SessionEventType.Reconnected:
                    Status = "";
                    break;
                case SessionEventType.Desync:
                    Status = $"The worlds differ after turn {e.Desync.Turn}.";
                    break;
                case SessionEventType.Refused:
                case SessionEventType.Log when e.Notice.Result != Result.Ok:
                    Status = e.Notice.Text;
                    break;
                case SessionEventType.Ended:
                    HasEnded = true;
                    Failure ??= e.Notice.Result == Result.Ok ? null : e.Notice.Text;
                    break;
            }
        }

        private void ShowInvitation()
        {
            if (!Session.TryGetInvite(out InviteInfo invite))
                Invitation = Session.OwnAddresses.FirstOrDefault() ?? $"127.0.0.1:{Session.Port}";
            else if (invite.IsListed || Session.Self != Session.Coordinator)
                Invitation = invite.Code;
        }
    }
}
