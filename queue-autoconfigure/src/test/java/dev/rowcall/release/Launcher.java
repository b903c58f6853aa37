package dev.rowcall.release;

import java.util.Collection;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs a release's {@link Program}s in a child process, on whichever Rowcall is on its class path. */
@EnableAutoConfiguration
class Launcher {

    static final String VIEW = "view ";

    public static void main(String[] arguments) {
        ConfigurableApplicationContext context = SpringApplication.run(Launcher.class, arguments);
        Collection<Program> programs = context.getBeansOfType(Program.class).values();
        if (context.getEnvironment().containsProperty("program.filling")) {
            programs.forEach(Program::fill);
            System.out.println(Program.FILLED);
            return;
        }
        context.stop();
        programs.forEach(Program::leaveLooseEnds);
        new View(context, getter -> true).lines().forEach(line -> System.out.println(VIEW + line));
        context.close();
    }
}
