package dev.rowcall.databases;

import dev.rowcall.job.Databases;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.settings.QueueNames;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * Makes a bean of a public interface from the objects that each answer a part of it, as Spring Data does with a
 * repository's fragments. Every database has the same parts, in the same places.
 */
final class ComposedApi<T> {

    private record Target(int feature, int part, Method method) {}

    private final Class<T> api;
    private final Databases databases;
    private final Map<Method, Target> targets = new ConcurrentHashMap<>();

    ComposedApi(Class<T> api, Databases databases) {
        this.api = api;
        this.databases = databases;
    }

    T in(String name) {
        QueueNames.checkDatabase(name);
        return proxy(() -> databases.named(name));
    }

    T proxy(Supplier<Jobs> database) {
        return api.cast(Proxy.newProxyInstance(
                api.getClassLoader(),
                new Class<?>[] {api},
                (proxy, call, arguments) -> invoke(database, proxy, call, arguments)));
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object invoke(Supplier<Jobs> database, Object proxy, Method call, Object[] arguments)
            throws Throwable {
        if (call.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, call, arguments);
        }
        return switch (call.getName()) {
            case "in" -> in((String) arguments[0]);
            case "databases" -> databases.names();
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "Rowcall's " + api.getSimpleName();
            default -> pass(targets.computeIfAbsent(call, this::find), database.get(), arguments);
        };
    }

    private @Nullable Object pass(Target target, Jobs database, Object[] arguments) throws Throwable {
        Feature feature = database.features().list().get().get(target.feature());
        try {
            return target.method().invoke(feature.calls(api).get(target.part()), arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }

    private Target find(Method call) {
        List<Feature> features = databases.main().features().list().get();
        for (int feature = 0; feature < features.size(); feature++) {
            List<Object> parts = features.get(feature).calls(api);
            for (int part = 0; part < parts.size(); part++) {
                Method method = ClassUtils.getMethodIfAvailable(
                        parts.get(part).getClass(), call.getName(), call.getParameterTypes());
                if (method != null) {
                    return new Target(feature, part, method);
                }
            }
        }
        throw new UnsupportedOperationException("No feature of this build answers " + call.getName());
    }
}
