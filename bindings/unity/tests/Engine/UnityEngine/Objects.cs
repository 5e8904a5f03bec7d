using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    public enum HideFlags { HideInHierarchy = 1, HideAndDontSave = 61 }

    public class UnityException : SystemException
    {
        public UnityException(string message) : base(message) { }
    }

    public enum PrimitiveType { Capsule = 1, Cube = 3, Plane = 4 }

    /// <summary>As in Unity, a destroyed object equals null, and using it throws.</summary>
    public class Object
    {
        internal bool Destroyed;
        string label = "";

        public string name
        {
            get => Live(this is Component component ? component.gameObject.label : label);
            set => label = value;
        }

        public HideFlags hideFlags { get; set; }

        public static bool operator ==(Object x, Object y) => ReferenceEquals(x is { Destroyed: true } ? null : x, y is { Destroyed: true } ? null : y);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(this);

        public static void Destroy(Object obj) => Engine.Doomed.Add(obj);

        public static void DestroyImmediate(Object obj)
        {
            if (obj == null) return;
            obj.End();
            obj.Destroyed = true;
        }

        public static T FindAnyObjectByType<T>() where T : Object => FindAnyObjectByType<T>(FindObjectsInactive.Exclude);

        public static T FindAnyObjectByType<T>(FindObjectsInactive findObjectsInactive) where T : Object
        {
            foreach (GameObject holder in Engine.Objects)
            {
                if ((findObjectsInactive == FindObjectsInactive.Include || holder.activeInHierarchy) && holder.GetComponent<T>() is T found) return found;
            }
            return null;
        }

        public static T[] FindObjectsByType<T>(FindObjectsInactive inactive, FindObjectsSortMode sortMode) where T : Object =>
            Engine.Objects.Where(found => inactive == FindObjectsInactive.Include || found.activeInHierarchy).SelectMany(found => found.Components).OfType<T>()
                .OrderBy(found => sortMode == FindObjectsSortMode.None ? found.GetHashCode() : 0).ToArray();

        internal virtual void End() { }

        internal T Live<T>(T value) => Destroyed ? throw new InvalidOperationException($"this {GetType().Name} has been destroyed") : value;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        bool active = true;

        public GameObject(string name)
        {
            this.name = name;
            Engine.Objects.Add(this);
            AddComponent<Transform>();
        }

        public Transform transform => Live((Transform)Components[0]);
        public SceneManagement.Scene scene => new SceneManagement.Scene { name = "Level" };
        public int layer { get; set; }
        public bool isStatic { get; set; }
        public bool activeSelf => Live(active);
        public bool activeInHierarchy => activeSelf && (transform.parent is null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<MeshFilter>().sharedMesh = Primitives.Of(type);
            made.AddComponent<MeshRenderer>();
            if (type == PrimitiveType.Cube) made.AddComponent<BoxCollider>();
            else if (type == PrimitiveType.Capsule) made.AddComponent<CapsuleCollider>().height = 2;
            else made.AddComponent<MeshCollider>().sharedMesh = Primitives.Of(type);
            return made;
        }

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

        public T GetComponent<T>()
        {
            foreach (Component component in Live(Components))
            {
                if (component is T found) return found;
            }
            return default;
        }

        public void SetActive(bool value)
        {
            active = Live(value);
            Refresh();
        }

        internal Component Add(Type type)
        {
            foreach (Type required in type.GetCustomAttribute<RequireComponent>()?.Required ?? Type.EmptyTypes)
            {
                // A renderer that Unity adds has no material.
                if (!Components.Exists(required.IsInstanceOfType) && Add(required) is Renderer added) added.sharedMaterial = null;
            }
            var component = (Component)Activator.CreateInstance(type, nonPublic: true);
            component.Holder = this;
            Live(Components).Add(component);
            if (component is MonoBehaviour script) Engine.Add(script);
            return component;
        }

        internal List<MonoBehaviour> ScriptsBelow() =>
            Components.OfType<MonoBehaviour>().Concat(transform.Children.SelectMany(child => child.gameObject.ScriptsBelow())).ToList();

        internal void Refresh() => ScriptsBelow().ForEach(script => script.Refresh());

        internal override void End()
        {
            SetActive(false);
            foreach (Transform child in transform.Children.ToArray()) DestroyImmediate(child.gameObject);
            for (int i = Components.Count - 1; i >= 0; i--) DestroyImmediate(Components[i]);
            Engine.Objects.Remove(this);
        }
    }

    public class Component : Object
    {
        internal GameObject Holder;

        public GameObject gameObject => Live(Holder);
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) is not null;

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            results.AddRange(gameObject.Components.OfType<T>());
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) => !includeInactive && !gameObject.activeInHierarchy ? Array.Empty<T>()
            : gameObject.Components.OfType<T>().Concat(transform.Children.SelectMany(child => child.GetComponentsInChildren<T>(includeInactive))).ToArray();

        public T GetComponentInChildren<T>(bool includeInactive)
        {
            if (!includeInactive && !gameObject.activeInHierarchy) return default;
            if (TryGetComponent(out T own)) return own;
            foreach (Transform child in transform.Children)
            {
                if (child.GetComponentInChildren<T>(includeInactive) is T found) return found;
            }
            return default;
        }

        public T GetComponentInParent<T>(bool includeInactive)
        {
            for (Transform next = transform; next is not null; next = next.parent)
            {
                if ((includeInactive || next.gameObject.activeInHierarchy) && next.TryGetComponent(out T found)) return found;
            }
            return default;
        }

        internal override void End() => Holder.Components.Remove(this);
    }

    public enum FindObjectsInactive { Exclude, Include }

    public enum FindObjectsSortMode { None, InstanceID }

    public class Behaviour : Component
    {
        bool on = true;

        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;

        public bool enabled
        {
            get => Live(on);
            set
            {
                on = Live(value);
                (this as MonoBehaviour)?.Refresh();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool Running, Started, Awoken;
        internal int Order;
        internal Action Update, LateUpdate;

        internal void Refresh()
        {
            if (Destroyed) return;
            if (!Awoken && Holder.activeInHierarchy)
            {
                Awoken = true;
                Engine.Send(this, "Awake");
            }
            bool run = enabled && Holder.activeInHierarchy;
            if (run == Running) return;
            Running = run;
            Engine.Send(this, run ? "OnEnable" : "OnDisable");
        }

        internal override void End()
        {
            enabled = false;
            if (Awoken) Engine.Send(this, "OnDestroy");
            Engine.Scripts.Remove(this);
            base.End();
        }
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        Transform above;

        protected Transform() { }

        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Transform parent => Live(above);
        public int childCount => Children.Count;
        public Vector3 forward => rotation * Vector3.forward;
        public Vector3 lossyScale => parent is null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
        public Matrix4x4 worldToLocalMatrix => localToWorldMatrix.Inverse;

        public Matrix4x4 localToWorldMatrix =>
            parent is null ? Matrix4x4.TRS(localPosition, localRotation, localScale) : parent.localToWorldMatrix * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Vector3 position
        {
            get => parent is null ? localPosition : parent.localToWorldMatrix.MultiplyPoint3x4(localPosition);
            set => localPosition = parent is null ? value : parent.worldToLocalMatrix.MultiplyPoint3x4(value);
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation = parent is null ? value : Quaternion.Of(System.Numerics.Quaternion.Inverse(parent.rotation.Plain)) * value;
        }

        public Transform GetChild(int index) => Children[index];
        public int GetSiblingIndex() => parent is null ? Engine.Objects.FindAll(other => other.transform.parent is null).IndexOf(Holder) : parent.Children.IndexOf(this);
        public bool IsChildOf(Transform parent) => this == parent || (Live(above) is not null && above.IsChildOf(parent));
        public void GetPositionAndRotation(out Vector3 position, out Quaternion rotation) => (position, rotation) = (this.position, this.rotation);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            GetPositionAndRotation(out Vector3 at, out Quaternion facing);
            Attach(parent);
            if (worldPositionStays) SetPositionAndRotation(at, facing);
            gameObject.Refresh();
            gameObject.ScriptsBelow().ForEach(script => Engine.Send(script, "OnTransformParentChanged"));
        }

        internal override void End()
        {
            Attach(null);
            base.End();
        }

        void Attach(Transform next)
        {
            Transform last = above;
            last?.Children.Remove(this);
            (above = next)?.Children.Add(this);
            foreach (MonoBehaviour script in new[] { last, next }.Where(t => t != null).SelectMany(t => t.Holder.Components.OfType<MonoBehaviour>()).ToList())
            {
                Engine.Send(script, "OnTransformChildrenChanged");
            }
        }
    }
}
