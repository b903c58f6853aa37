package dev.rowcall.release;

import dev.rowcall.QueueListener;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.actuate.endpoint.web.WebEndpointsSupplier;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.servlet.function.RouterFunction;

/** Prints the {@link Api}, the meters and the routes of whichever Rowcall is on its class path, a line each, and ends. */
@EnableAutoConfiguration
class Surface {
    static final String PREFIX = "has ";

    private static final Pattern CHOICE = Pattern.compile("\\{\\w+:([\\w-]+(\\|[\\w-]+)*)}");

    @QueueListener("work")
    void run(String payload) {}

    public static void main(String[] arguments) throws IOException {
        Api.lines().forEach(line -> System.out.println(PREFIX + line));
        try (ConfigurableApplicationContext context = SpringApplication.run(Surface.class, arguments)) {
            context.getBean(MeterRegistry.class)
                    .forEachMeter(meter ->
                            print("meter " + meter.getId() + " " + meter.getId().getType()));
            context.getBean(WebEndpointsSupplier.class).getEndpoints().stream()
                    .flatMap(endpoint -> endpoint.getOperations().stream())
                    .forEach(operation -> print("endpoint " + operation.getRequestPredicate()));
            for (FilterRegistrationBean<?> filter :
                    context.getBeansOfType(FilterRegistrationBean.class).values()) {
                filter.getUrlPatterns().forEach(pattern -> print("filter " + pattern));
            }
            context.getBeansOfType(RouterFunction.class)
                    .values()
                    .forEach(routes -> Pattern.compile("\\((\\w+) && (\\S+)\\) ->")
                            .matcher(routes.toString())
                            .results()
                            .forEach(route -> printEachChoice("route " + route.group(1) + " " + route.group(2))));
        }
    }

    /** So that a route which gains an action still counts as there. */
    private static void printEachChoice(String route) {
        Matcher choice = CHOICE.matcher(route);
        if (!choice.find()) {
            print(route);
            return;
        }
        for (String word : choice.group(1).split("\\|")) {
            printEachChoice(route.replace(choice.group(), word));
        }
    }

    private static void print(String line) {
        if (line.contains("rowcall")) {
            System.out.println(PREFIX + line);
        }
    }
}
