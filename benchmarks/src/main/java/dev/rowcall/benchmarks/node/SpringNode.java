package dev.rowcall.benchmarks.node;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ConfigurableApplicationContext;

/** A contender that is a Spring application. */
abstract class SpringNode implements Contender {
    final ConfigurableApplicationContext context;

    /** The settings that have an equals sign are its properties. */
    SpringNode(SpringApplicationBuilder application, String url, List<String> settings) {
        context = application
                .properties("spring.datasource.url=" + url)
                .properties(settings.stream()
                        .filter(setting -> setting.matches("[\\w.-]+=.*"))
                        .toArray(String[]::new))
                .run();
    }

    /** Without Spring Modulith, which is on the same class path. */
    static SpringApplicationBuilder withRowcall(Class<?>... sources) {
        return new SpringApplicationBuilder(Application.class)
                .sources(sources)
                .properties(ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
                        .filter(name -> name.startsWith("org.springframework.modulith."))
                        .collect(Collectors.joining(",", "spring.autoconfigure.exclude=", "")));
    }

    @Override
    public final void start() {
        context.start();
    }

    @Override
    public final void stop() {
        context.stop();
    }

    @EnableAutoConfiguration
    static class Application {}
}
