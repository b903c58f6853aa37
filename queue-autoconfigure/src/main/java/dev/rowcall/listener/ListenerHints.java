package dev.rowcall.listener;

import dev.rowcall.QueueListener;
import dev.rowcall.payload.PayloadHints;
import java.lang.reflect.Type;
import java.util.List;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;

/** Lets a native image call the listeners' methods, and read what they take and return. */
final class ListenerHints implements BeanFactoryInitializationAotProcessor {
    @Override
    public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beans) {
        List<String> packages = AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
        return (generation, code) -> {
            PayloadHints payloads = new PayloadHints(generation.getRuntimeHints(), packages);
            payloads.registerTypedJobs(beans.getBeanClassLoader());
            ListenerMethods.find(beans).forEach(listener -> {
                generation.getRuntimeHints().reflection().registerMethod(listener.method(), ExecutableMode.INVOKE);
                listener.parameterTypes().stream()
                        .filter(type -> !isRowcalls(type))
                        .forEach(payloads::register);
                payloads.register(listener.method().getGenericReturnType());
            });
        };
    }

    private static boolean isRowcalls(Type type) {
        return type instanceof Class<?> plain && plain.getPackageName().equals(QueueListener.class.getPackageName());
    }
}
