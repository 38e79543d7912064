/* QEMU's mps2-an385 (Cortex-M3) and mps2-an386 (Cortex-M4), on which thumb code is tested. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 4M
    RAM   : ORIGIN = 0x20000000, LENGTH = 4M
    JOB   : ORIGIN = 0x21000000, LENGTH = 16M /* what the host gives the program to do */
}

__job_start = ORIGIN(JOB);
__job_end = ORIGIN(JOB) + LENGTH(JOB);
