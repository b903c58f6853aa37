package dev.rowcall.task;

/** Why a task, or a queue's workers, cannot go on. The description names the task too. */
public record Problem(String task, String description) {}
