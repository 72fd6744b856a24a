# Runs a command that can write only in the present folder, and to the two files beside it that stand for its output.
# Node cannot make these system calls. Perl can, needs no build, and comes with nearly every Linux.
use strict;
use Fcntl qw(O_ACCMODE O_TRUNC);

my ($arch, @command) = @ARGV;
delete $ENV{PERL_BADLANG};

# `opens` has the place of each call's flags. `changes` are truncate, and every kind of chmod, chown, utime and xattr.
my %CALLS = (
    x64 => {
        prctl => 157,
        opens => { 2 => 1, 257 => 2 },
        changes => [76, 90 .. 94, 132, 188 .. 190, 197 .. 199, 235, 260, 261, 268, 280, 452, 463, 466],
    },
    arm64 => {
        prctl => 167,
        opens => { 56 => 2 },
        changes => [5 .. 7, 14 .. 16, 45, 52 .. 55, 88, 452, 463, 466],
    },
);
my $calls = $CALLS{$arch} or die "gridbench has no sandbox for $arch\n";

sub call {
    my ($number, @arguments) = @_;
    my $result = syscall($number, @arguments);
    die "the kernel has no Landlock, or does not allow it ($!)\n" if $result < 0;
    return $result;
}

# See landlock(7). Version 2 adds moving between folders, and version 3 truncating.
sub confine_writing {
    my ($CREATE_RULESET, $ADD_RULE, $RESTRICT_SELF, $PATH_BENEATH) = (444, 445, 446, 1);
    my ($WRITE_FILE, $MAKE_OR_REMOVE, $REFER, $TRUNCATE) = (1 << 1, 0x1ff0, 1 << 13, 1 << 14);
    my $version = call($CREATE_RULESET, 0, 0, 1);
    my $for_files = $WRITE_FILE | ($version >= 3 ? $TRUNCATE : 0);
    my $for_folders = $for_files | $MAKE_OR_REMOVE | ($version >= 2 ? $REFER : 0);
    my $ruleset = call($CREATE_RULESET, pack("Q", $for_folders), 8, 0);
    for my $path (".", "../stdout", "../stderr", "/dev/null") {
        open(my $handle, "<", $path) or die "cannot open $path ($!)\n";
        my $rule = pack("Ql", -d $handle ? $for_folders : $for_files, fileno $handle);
        call($ADD_RULE, $ruleset, $PATH_BENEATH, $rule, 0);
    }
    call($RESTRICT_SELF, $ruleset, 0);
}

# Landlock guards no file's mode, owner or times, and before its version 3 no file's length. See seccomp(2).
sub refuse_other_changes {
    my ($LOAD, $AND, $IF_EQUAL, $RETURN, $ALLOW, $EPERM) = (0x20, 0x54, 0x15, 0x06, 0x7fff0000, 0x50001);
    my ($SET_SECCOMP, $FILTER) = (22, 2);
    my $step = sub { pack("SCCL", $_[0], 0, $_[2] // 0, $_[1]) };
    my $refuse_if = sub { $step->($IF_EQUAL, $_[0], 1) . $step->($RETURN, $EPERM) };
    my $filter = join "", $step->($LOAD, 0), map { $refuse_if->($_) } @{ $calls->{changes} };
    while (my ($open, $place) = each %{ $calls->{opens} }) {
        # Opening a file to read it, but with O_TRUNC, empties it.
        $filter .= $step->($LOAD, 0) . $step->($IF_EQUAL, $open, 4);
        $filter .= $step->($LOAD, 16 + 8 * $place) . $step->($AND, O_ACCMODE | O_TRUNC) . $refuse_if->(O_TRUNC);
    }
    $filter .= $step->($RETURN, $ALLOW);
    call($calls->{prctl}, $SET_SECCOMP, $FILTER, pack("Sx6P", length($filter) / 8, $filter), 0, 0);
}

my $SET_NO_NEW_PRIVS = 38;
call($calls->{prctl}, $SET_NO_NEW_PRIVS, 1, 0, 0, 0);
confine_writing();
refuse_other_changes();
exec { $command[0] } @command or die "cannot run $command[0] ($!)\n";
