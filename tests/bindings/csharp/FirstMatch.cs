using System;
using Lockstep;

internal static class FirstMatch
{
    public static void Main(string[] args)
    {
        const int Left = 128, Right = 129;
        bool isHost = args.Length == 0, hasStarted = false;
        int me = isHost ? Left : Right;
        long[] rope = new long[2]; // The verified world and the predicted one.

        // Without BindAddress, other machines can join too.
        var config = new SessionConfig { Game = "tug of war 1", BindAddress = "127.0.0.1" };
        using var session = new Session(config);
        if (isHost)
        {
            session.Host();
            session.SetSides(new[] { new MapSide(Left), new MapSide(Right) });
            Console.WriteLine($"Join 127.0.0.1:{session.Port}");
        }
        else
        {
            session.Join(args[0]);
        }
        session.Predict();

        long Pull(Turn turn) =>
            BitConverter.ToInt32(turn.Input(Right)) - BitConverter.ToInt32(turn.Input(Left));
        var options = new StartOptions { Mode = TurnMode.Clock, TurnUs = 16_667 };
        var hand = new Random();
        while (true)
        {
            session.Wait(16); // A game would draw rope[session.ShownWorld] here.
            // This fails, harmlessly, until the match has started.
            session.TrySetInput(me, BitConverter.GetBytes(hand.Next(10)));
            while (session.Poll(out SessionEvent e))
            {
                switch (e.Type)
                {
                    case SessionEventType.Joined:
                        session.Claim(me);
                        session.SetReady();
                        break;
                    case SessionEventType.Lobby when isHost && !hasStarted:
                        hasStarted = session.Match is { PeerCount: 2, UnreadyCount: 0 };
                        if (hasStarted)
                            session.Start(options);
                        break;
                    case SessionEventType.Start:
                        rope[Worlds.Verified] = 0;
                        session.Loaded();
                        break;
                    case SessionEventType.Turn:
                        rope[Worlds.Verified] += Pull(e.Turn);
                        session.ReportState(e.Turn.Number, "rope", (ulong)rope[Worlds.Verified]);
                        if (e.Turn.Number == 100)
                            session.Leave();
                        break;
                    case SessionEventType.Copy:
                        rope[e.Copy.To] = rope[e.Copy.From];
                        break;
                    case SessionEventType.Predict:
                        rope[Worlds.Predicted] += Pull(e.Turn);
                        break;
                    case SessionEventType.CutOff:
                        Console.WriteLine("The other player cannot be reached. Ctrl+C quits.");
                        break;
                    case SessionEventType.Ended:
                        Console.WriteLine(e.Notice.Result == Result.Ok
                            ? $"The rope ends at {rope[Worlds.Verified]}"
                            : e.Notice.Text);
                        return;
                }
            }
        }
    }
}
