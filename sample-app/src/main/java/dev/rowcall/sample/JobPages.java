package dev.rowcall.sample;

import dev.rowcall.JobQueue;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

@Controller
class JobPages {

    private final JobQueue jobs;

    JobPages(JobQueue jobs) {
        this.jobs = jobs;
    }

    @PostMapping("/jobs")
    String enqueue(@RequestParam int number, @RequestParam(defaultValue = "false") boolean failFirst) {
        return "redirect:/jobs/" + jobs.enqueue(Invoices.QUEUE, new Invoices.Invoice(number, failFirst));
    }

    @GetMapping("/jobs/{id}")
    String show(@PathVariable long id, Model model) {
        model.addAttribute("job", jobs.find(id).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND)));
        return "job";
    }
}
