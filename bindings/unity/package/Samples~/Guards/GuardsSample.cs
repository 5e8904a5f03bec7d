#nullable enable
using System.Collections.Generic;
using UnityEngine;
#if ENABLE_INPUT_SYSTEM && SEEWAY_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Seeway.Samples
{
    /// <summary>Add it to an object in an empty scene, and press Play. W, A, S and D walk, and C crouches, which is also silent.</summary>
    public sealed class GuardsSample : MonoBehaviour
    {
        const float WalkSpeed = 3, CrouchSpeed = 1.5f, StandingHeight = 1.8f, CrouchingHeight = 0.9f;
        // In metres: how far apart footsteps are, and how far one can be heard.
        const float Stride = 1.5f, FootstepRange = 9;

        readonly List<GuardsSampleGuard> guards = new List<GuardsSampleGuard>();
        SeewayWorld world = null!;
        CharacterController controller = null!;
        SeewayTarget player = null!;
        Transform figure = null!;
        float height = StandingHeight, walked;

        void Start()
        {
            world = gameObject.AddComponent<SeewayWorld>();
            world.AmbientLight = 0.3f;
            world.DebugEnabled = true;
            BuildLevel();
            BuildPlayer(new Vector3(0, 0, -5));
            AddGuard("North", new Vector3(0, 0, 6), 180);
            AddGuard("East", new Vector3(11, 0, 2), 250);
            AddGuard("West", new Vector3(-11, 0, 4), 120);
            AddGuard("Far", new Vector3(7, 0, 12), 200);

            Camera view = Camera.main != null ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.SetPositionAndRotation(new Vector3(0, 20, -17), Quaternion.Euler(52, 0, 0));
        }

        void Update()
        {
            bool crouching = IsHeld(KeyCode.C);
            height = Mathf.MoveTowards(height, crouching ? CrouchingHeight : StandingHeight, 4 * Time.deltaTime);
            controller.height = height;
            controller.center = Vector3.up * (height / 2);
            Fit(figure, height);

            var way = new Vector3(Axis(KeyCode.D, KeyCode.A), 0, Axis(KeyCode.W, KeyCode.S));
            controller.SimpleMove(way.normalized * (crouching ? CrouchSpeed : WalkSpeed));

            if (!crouching) walked += way.normalized.magnitude * WalkSpeed * Time.deltaTime;
            if (walked < Stride) return;
            walked = 0;
            world.MakeNoise(player.transform.position + Vector3.up * 0.1f, FootstepRange, player.gameObject);

            static float Axis(KeyCode plus, KeyCode minus) => (IsHeld(plus) ? 1 : 0) - (IsHeld(minus) ? 1 : 0);
        }

#if ENABLE_INPUT_SYSTEM && SEEWAY_INPUT_SYSTEM
        static bool IsHeld(KeyCode letter) => Keyboard.current != null && Keyboard.current[Key.A + (letter - KeyCode.A)].isPressed;
#else
        static bool IsHeld(KeyCode letter) => Input.GetKey(letter);
#endif

        void OnGUI()
        {
            GUILayout.Label("W, A, S and D walk. Hold C to crouch, and nobody hears your steps.");
            foreach (GuardsSampleGuard guard in guards)
            {
                GUILayout.Label($"{guard.name}: sees {guard.Eye.VisibilityOf(player):0%} of you, awareness {guard.Eye.AwarenessOf(player):0%}, {guard.Mood}");
            }
        }

        void BuildLevel()
        {
            var level = new GameObject("Level");
            level.transform.SetParent(transform, false);
            level.AddComponent<SeewayOccluder>().Still = true;
            Box(new Vector3(0, -0.5f, 2), new Vector3(32, 1, 28));
            Box(new Vector3(0, 0.55f, -4), new Vector3(6, 1.1f, 0.5f));
            Box(new Vector3(-6, 0.55f, 1), new Vector3(0.5f, 1.1f, 5));
            Box(new Vector3(5, 1.5f, 1), new Vector3(2, 3, 2));
            Box(new Vector3(-3, 1.5f, 9), new Vector3(5, 3, 0.5f));

            Light sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.shadows = LightShadows.Soft;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
            sun.gameObject.AddComponent<SeewayLight>().Intensity = 0.7f;

            void Box(Vector3 center, Vector3 size)
            {
                Transform box = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
                box.SetParent(level.transform, false);
                (box.localPosition, box.localScale) = (center, size);
            }
        }

        void BuildPlayer(Vector3 position)
        {
            (player, figure) = Person("Player", position);
            figure.GetComponent<Renderer>().material.color = Color.cyan;
            controller = player.gameObject.AddComponent<CharacterController>();
            controller.radius = 0.3f;
        }

        void AddGuard(string label, Vector3 position, float heading)
        {
            (SeewayTarget body, Transform shape) = Person(label, position);
            // On a layer of their own, guards hide the player but take no notice of each other.
            body.Layers = 2;
            SeewayEye eye = new GameObject("Eye").AddComponent<SeewayEye>();
            eye.TargetMask = player.Layers;
            eye.transform.SetParent(body.transform, false);
            eye.transform.localPosition = Vector3.up * 1.65f;
            eye.MaxRange = 14;
            eye.gameObject.AddComponent<SeewayEar>();

            // It shows where a crouching player would be seen.
            SeewayCone cone = new GameObject("Cone").AddComponent<SeewayCone>();
            cone.transform.SetParent(eye.transform, false);
            cone.Height = CrouchingHeight;

            Transform nose = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            nose.SetParent(eye.transform, false);
            (nose.localPosition, nose.localScale) = (Vector3.forward * 0.3f, new Vector3(0.3f, 0.1f, 0.4f));

            GuardsSampleGuard guard = body.gameObject.AddComponent<GuardsSampleGuard>();
            guard.Watch(eye, cone, shape.GetComponent<Renderer>().material, heading);
            guards.Add(guard);
        }

        (SeewayTarget, Transform) Person(string label, Vector3 position)
        {
            var person = new GameObject(label);
            person.transform.SetParent(transform, false);
            person.transform.localPosition = position;
            GameObject shape = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            Destroy(shape.GetComponent<Collider>());
            shape.transform.SetParent(person.transform, false);
            Fit(shape.transform, StandingHeight);
            return (person.AddComponent<SeewayTarget>(), shape.transform);
        }

        static void Fit(Transform capsule, float height) =>
            (capsule.localPosition, capsule.localScale) = (Vector3.up * (height / 2), new Vector3(0.6f, height / 2, 0.6f));
    }
}
