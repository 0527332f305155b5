#if UNITY_2021_3_OR_NEWER
using System;
using System.IO;
using UnityEngine;

namespace Alibi
{
    /// <summary>Opens a planning world and steps it in each frame. This is all of the package that needs Unity.</summary>
    public sealed class AlibiRunner : MonoBehaviour
    {
        [Tooltip("The project's folder, within StreamingAssets.")]
        public string project = "";

        [Tooltip("The alibi executable, within StreamingAssets. If this is empty, the C library runs the world.")]
        public string server = "";

        [Tooltip("Where the player is, such as the camera.")]
        public Transform observer;

        [Tooltip("The places within so many metres of the observer get the finest level.")]
        public float focusRange = 30;

        [Tooltip("The world seconds that pass in a second of the game.")]
        public float timeScale = 1;

        [Tooltip("How long each frame may work ahead on alibis.")]
        public float prepareMilliseconds = 2;

        [Tooltip("Lets Alibi Studio attach, in the editor and in development builds. On Windows it needs the executable.")]
        public bool allowAttach;

        private readonly Observer viewpoint = new Observer();

        public event Action<WorldEvent> Happened;

        public AlibiEngine Engine { get; private set; }

        public AlibiWorld World => Engine?.World as AlibiWorld;

        public PositionBuffer Positions { get; } = new PositionBuffer();

        private void Awake()
        {
            Engine = server == "" ? AlibiEngine.InProcess() : AlibiEngine.Start(Path.Combine(Application.streamingAssetsPath, server));
            string attach = allowAttach && Debug.isDebugBuild ? Application.productName : null;
            var options = new WorldOptions { Sliced = prepareMilliseconds > 0 };
            Engine.OpenWorld(Path.Combine(Application.streamingAssetsPath, project), options, attach: attach).ReadPositions(Positions);
        }

        private void Update()
        {
            // Awake has reported why there is none.
            if (World == null) return;
            try
            {
                Step();
            }
            catch (AlibiConnectionException)
            {
                // Every later frame would fail in the same way.
                enabled = false;
                throw;
            }
        }

        private void Step()
        {
            if (observer != null)
            {
                viewpoint.At = new Point(observer.position.x, observer.position.z);
                viewpoint.Range = focusRange;
            }
            WorldEvent[] events = World.Step(Time.deltaTime * timeScale, observer != null ? viewpoint : null, Positions, prepareMilliseconds);
            foreach (WorldEvent each in events) Happened?.Invoke(each);
        }

        private void OnDestroy() => Engine?.Dispose();
    }
}
#endif
